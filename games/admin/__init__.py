"""The operator's pages under /admin/. See docs/admin.md."""
