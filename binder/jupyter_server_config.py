"""Let large files through the upload button, as ``kmeans-teach`` does."""

from kmeans_teach.launching import BIG_UPLOADS

get_config().ServerApp.tornado_settings.update(BIG_UPLOADS)  # noqa: F821
