from frontend.views.tournaments import buttons, listing, organising, page, standings_file

urlpatterns = [
    *listing.urlpatterns,
    *page.urlpatterns,
    *buttons.urlpatterns,
    *organising.urlpatterns,
    *standings_file.urlpatterns,
]
