from django.contrib import admin
from django.urls import include, path

from config.health import healthz

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("admin/", admin.site.urls),
    path("api/v1/", include("gameservers.registry.api")),
    path("api/v1/", include("lobby.api.urls")),
    path("", include("gameservers.registry.urls")),
    path("", include("lobby.classic.views")),
    path("", include("frontend.urls")),
]
