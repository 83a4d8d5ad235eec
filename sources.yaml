# This workspace's own sources. They are added to the built-in ones; an entry with a built-in's name overrides its keys.
# `caribcheck sources probe URL` proposes an entry for a site.
#
# my-outlet:
#   title: My Outlet
#   url: https://my-outlet.example/
#   languages: [en]
#   territories: [JM]    # omit for a worldwide source
#   presume_real: true   # label its ordinary news as real
#   discovery:
#     - wordpress: https://my-outlet.example/wp-json/
#     - feed: https://my-outlet.example/feed/
