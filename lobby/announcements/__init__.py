"""Announcements to a club's chat: Discord, Slack, Matrix, Telegram or a plain webhook."""
