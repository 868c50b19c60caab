"""The project: settings, URLs, servers, the `pokersite` command and pages that span apps."""
