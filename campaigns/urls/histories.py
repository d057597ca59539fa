from django.urls import path

from campaigns.views.history import feeds, posts
from campaigns.views.history import pages as histories

urlpatterns = [
    path("c/<slug:slug>/", histories.campaign, name="campaign"),
    path("c/<slug:slug>/w/<int:number>/", histories.warlord, name="warlord"),
    path("c/<slug:slug>/chronicle/", histories.chronicle, name="chronicle"),
    path("c/<slug:slug>/standings/", histories.standings, name="standings"),
    path("c/<slug:slug>/b/<int:number>/proof/", histories.proof, name="proof"),
    path("c/<slug:slug>/feed.atom", feeds.feed, name="feed"),
    path("c/<slug:slug>/news/", posts.news, name="news"),
    path("c/<slug:slug>/news/new/", posts.post_news, name="post_news"),
    path("c/<slug:slug>/b/<int:number>/story/", posts.write_report, name="write_report"),
    path("c/<slug:slug>/posts/<int:number>/edit/", posts.edit_post, name="edit_post"),
    path("c/<slug:slug>/posts/<int:number>/remove/", posts.remove_post, name="remove_post"),
    path("c/<slug:slug>/w/<int:number>/biography/", posts.biography, name="biography"),
    path("c/<slug:slug>/w/<int:number>/biography/remove/", posts.remove_biography, name="remove_biography"),
]
