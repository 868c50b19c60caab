from django.contrib import admin

from accounts.admin_tools import ReadOnly
from accounts.models import Account, SshKey, Transfer


@admin.register(SshKey)
class SshKeyAdmin(ReadOnly[SshKey]):
    list_display = ["name", "user", "algorithm", "fingerprint", "last_used"]
    search_fields = ["user__username", "fingerprint"]
    has_delete_permission = admin.ModelAdmin.has_delete_permission


@admin.register(Account)
class AccountAdmin(ReadOnly[Account]):
    list_display = ["__str__", "kind", "balance"]
    list_filter = ["kind"]
    list_select_related = ["user"]
    search_fields = ["user__username"]


@admin.register(Transfer)
class TransferAdmin(ReadOnly[Transfer]):
    list_display = ["made", "reason", "amount", "source", "target", "memo"]
    list_filter = ["reason"]
    list_select_related = ["source__user", "target__user"]
    search_fields = ["=source__user__username", "=target__user__username"]
