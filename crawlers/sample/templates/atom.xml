<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
<title>{{ site.title }}</title><id>http://{{ site.host }}/</id><subtitle>{{ notice }}</subtitle>
<updated>{{ entries[0].published.isoformat() }}</updated>
{% for entry in entries %}
<entry><title>{{ entry.title }}</title><id>{{ entry.url }}</id><link href="{{ entry.url }}"/>
<updated>{{ (entry.updated or entry.published).isoformat() }}</updated></entry>
{% endfor %}
</feed>
