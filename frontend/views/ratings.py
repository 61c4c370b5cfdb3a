"""Leaderboards and profiles."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from accounts.models import User


def profile(request: HttpRequest, user_id: int) -> HttpResponse:
    return render(request, "ratings/profile.html", {"player": get_object_or_404(User, pk=user_id)})
