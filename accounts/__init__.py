"""Users, their teammates and SSH keys, and the credit ledger."""
