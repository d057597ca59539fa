from django.urls import path

from campaigns.urls._prefixes import BATTLE, CAMPAIGN, WARLORD
from campaigns.views.history import chronicle, feeds, posts

urlpatterns = [
    path(f"{CAMPAIGN}chronicle/", chronicle.chronicle, name="chronicle"),
    path(f"{CAMPAIGN}feed.atom", feeds.feed, name="feed"),
    path(f"{CAMPAIGN}news/", posts.news, name="news"),
    path(f"{CAMPAIGN}news/new/", posts.post_news, name="post_news"),
    path(f"{BATTLE}story/", posts.write_report, name="write_report"),
    path(f"{CAMPAIGN}posts/<int:number>/edit/", posts.edit_post, name="edit_post"),
    path(f"{CAMPAIGN}posts/<int:number>/remove/", posts.remove_post, name="remove_post"),
    path(f"{WARLORD}biography/", posts.biography, name="biography"),
    path(f"{WARLORD}biography/remove/", posts.remove_biography, name="remove_biography"),
]
