from django.urls import path
from django.views.generic import TemplateView
from django.views.i18n import JavaScriptCatalog

from frontend.views import accounts

urlpatterns = [
    path("", TemplateView.as_view(template_name="base.html"), name="home"),
    path("i18n.js", JavaScriptCatalog.as_view(), name="javascript-catalog"),
    *accounts.urlpatterns,
]
