from django.contrib import admin
from django.urls import include, path

handler500 = "config.web.outages.server_error"

urlpatterns = [
    path("admin/", admin.site.urls),
    path("api/v1/", include("gameservers.registry.api.views")),
    path("api/v1/", include("lobby.urls")),
    path("", include("gameservers.registry.urls")),
    path("", include("lobby.classic.views")),
    path("", include("frontend.urls")),
]
