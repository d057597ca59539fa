"""The gallery, and the pages that post, caption and remove a photo."""
