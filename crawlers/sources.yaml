# The built-in sources; docs/reference/sources.md explains the keys. No live site was contacted: each URL comes from a
# saved page or from public third-party notes, or its `note` marks it as unverified. A source without `discovery` uses
# the discovery methods that its home page and robots.txt advertise.

# The nine sources of Lucas et al. 2022.

loop-news:
  title: Loop News
  hosts: [loopnews.com]
  editions:
    tt.loopnews.com: TT
    jamaica.loopnews.com: JM
    barbados.loopnews.com: BB
    haiti.loopnews.com: HT
    stlucia.loopnews.com: LC
    cayman.loopnews.com: KY
    looptt.com: TT
    loopjamaica.com: JM
    loopnewsbarbados.com: BB
    loophaiti.com: HT
    loopslu.com: LC
    loopcayman.com: KY
  languages: [en, fr, ht]
  territories: [BB, HT, JM, KY, LC, TT]
  presume_real: true
  articles: ^/content/[^/?]+/?$
  discovery:
    - wayback:
        - tt.loopnews.com/content/
        - jamaica.loopnews.com/content/
        - barbados.loopnews.com/content/
        - haiti.loopnews.com/content/
        - stlucia.loopnews.com/content/
        - cayman.loopnews.com/content/
        - caribbean.loopnews.com/content/
        - looptt.com/content/
        - loopjamaica.com/content/
        - loopnewsbarbados.com/content/
        - loophaiti.com/content/
        - loopslu.com/content/
        - loopcayman.com/content/
      until: 2025-07-08
  layouts:
    - title: h1.node__title
      body: div.article-description
      date: span.auther-dte
    - title: span.field--name-title
      date: span.date-tp-4
  tried: true
  note: Closed on 8 July 2025. Unverified are the older layout, the hosts loophaiti.com, loopslu.com and loopcayman.com, and how much the Wayback Machine holds.

diario-libre:
  title: Diario Libre
  url: https://www.diariolibre.com/
  languages: [es]
  territories: [DO]
  timezone: America/Santo_Domingo
  presume_real: true
  articles: /\d{4}/\d\d/\d\d/[^/]+/\d+
  discovery:
    - sitemap: https://www.diariolibre.com/sitemap.xml
    - feed: https://www.diariolibre.com/feed/portada.xml
    - feed: https://www.diariolibre.com/rss/portada.xml
  tried: true

poynter:
  title: Poynter CoronaVirusFacts
  kind: fact_checker
  url: https://www.poynter.org/
  languages: [en]
  articles: \?ifcn_misinformation=
  discovery:
    - listing: https://www.poynter.org/ifcn-covid-19-misinformation/page/{page}/
      links: h2.entry-title a
    - wayback: poynter.org/?ifcn_misinformation=
  layouts:
    - claim: h1.entry-title
      rating: h1.entry-title > span
      body: p.entry-content__text--explanation
      author: p.entry-content__text--org
      publisher: p.entry-content__text--org
      explanation: p.entry-content__text--explanation
      date: p.entry-content__text--topinfo
  note: It may no longer be online. The data set poynter_ifcn is a copy of 7,968 of its rows.

al-jazeera:
  title: Al Jazeera
  url: https://www.aljazeera.com/
  languages: [en]
  presume_real: true
  articles: ^/(?!video/|where/|tag/)[\w-]+/(\d{4}/\d+/|.*-\d{12,}\.html$)
  caribbean_only: true
  discovery:
    - sitemap: https://www.aljazeera.com/sitemaps/article-new.xml
    - sitemap: https://www.aljazeera.com/sitemaps/article-archive.xml
    - feed: https://www.aljazeera.com/xml/rss/all.xml
  tried: true
  note: Only its Caribbean stories. The saved pages have the layout of 2019.

st-lucia-times:
  title: St Lucia Times
  url: https://stluciatimes.com/
  languages: [en]
  territories: [LC]
  timezone: America/St_Lucia
  presume_real: true
  discovery:
    - wordpress: https://stluciatimes.com/wp-json/
    - feed: https://stluciatimes.com/feed/
    - sitemap: https://stluciatimes.com/robots.txt
  tried: true

gbn:
  title: GBN
  url: https://gbn.gd/
  languages: [en]
  territories: [GD]
  timezone: America/Grenada
  presume_real: true

st-vincent-times:
  title: St Vincent Times
  url: https://www.stvincenttimes.com/
  languages: [en]
  territories: [VC]
  timezone: America/St_Vincent
  presume_real: true
  discovery:
    - feed: https://www.stvincenttimes.com/feed/
    - sitemap: https://www.stvincenttimes.com/robots.txt
  note: Its terms are reported to allow only personal, non-business use.

barbados-today:
  title: Barbados Today
  url: https://barbadostoday.bb/
  languages: [en]
  territories: [BB]
  timezone: America/Barbados
  presume_real: true
  articles: ^/\d{4}/\d\d/\d\d/
  discovery:
    - wordpress: https://barbadostoday.bb/wp-json/
    - feed: https://barbadostoday.bb/feed/
    - sitemap: https://barbadostoday.bb/sitemap_index.xml
  tried: true
  note: Behind Cloudflare, which may refuse an honest crawler.

mikey-live:
  title: Mikey LiVE
  languages: [en]
  presume_real: true
  note: Its address is unknown. Give it as `url`, and its `territories` if you know them.

# Fact-checkers, and newsrooms that check facts among other work.

afp-fact-check:
  title: AFP Fact Check
  kind: fact_checker
  url: https://factcheck.afp.com/
  languages: [en]
  timezone: Europe/Paris
  discovery:
    - wayback: factcheck.afp.com/doc.afp.com.
  tried: true
  note: Answers crawlers with HTTP 403, so it is read from the Wayback Machine. `google-fact-check` is more current.

afp-factual:
  title: AFP Factual
  kind: fact_checker
  url: https://factual.afp.com/
  languages: [es]
  timezone: Europe/Paris
  discovery:
    - wayback: factual.afp.com/doc.afp.com.
  tried: true
  note: Answers crawlers with HTTP 403, so it is read from the Wayback Machine. `google-fact-check` is more current.

afp-factuel:
  title: AFP Factuel
  kind: fact_checker
  url: https://factuel.afp.com/
  languages: [fr]
  timezone: Europe/Paris
  discovery:
    - wayback: factuel.afp.com/doc.afp.com.
  tried: true
  note: Answers crawlers with HTTP 403, so it is read from the Wayback Machine. `google-fact-check` is more current.

efe-verifica:
  title: EFE Verifica
  kind: fact_checker
  url: https://verifica.efe.com/
  languages: [es]
  discovery:
    - wordpress: https://verifica.efe.com/wp-json/
    - feed: https://verifica.efe.com/feed/
    - listing: https://verifica.efe.com/verificaciones/page/{page}/
      links: h3.post_title a
  tried: true

t-check-haiti:
  title: T-Check Haiti
  kind: fact_checker
  url: https://ticheck.org/
  languages: [fr, ht]
  territories: [HT]
  timezone: America/Port-au-Prince
  note: Its languages and current activity are unverified.

haiti-check:
  title: Haiti Check
  kind: fact_checker
  url: https://haiticheck.com/
  languages: [fr, ht]
  territories: [HT]
  timezone: America/Port-au-Prince
  note: Its languages and current activity are unverified.

ayibopost:
  title: AyiboPost
  kind: fact_checker
  url: https://ayibopost.com/
  languages: [fr, ht, en]
  territories: [HT]
  timezone: America/Port-au-Prince
  discovery:
    - feed: https://ayibopost.com/feed/
    - sitemap: https://ayibopost.com/robots.txt
  note: The whole site. Its languages are unverified.

eltoque:
  title: elTOQUE DeFacto
  kind: fact_checker
  url: https://eltoque.com/
  languages: [es]
  territories: [CU]
  timezone: America/Havana
  discovery:
    - feed: https://eltoque.com/feed
    - sitemap: https://eltoque.com/robots.txt
  note: The whole site.

periodismo-investigativo:
  title: Centro de Periodismo Investigativo
  kind: fact_checker
  url: https://periodismoinvestigativo.com/
  languages: [es]
  territories: [PR]
  timezone: America/Puerto_Rico
  discovery:
    - feed: https://periodismoinvestigativo.com/feed/
    - sitemap: https://periodismoinvestigativo.com/robots.txt
  note: The whole site.

periodismo-de-barrio:
  title: Periodismo de Barrio
  kind: fact_checker
  url: https://www.periodismodebarrio.org/
  languages: [es]
  territories: [CU]
  timezone: America/Havana
  note: The whole site.

truth-yard:
  title: Truth Yard
  kind: fact_checker
  languages: [en]
  territories: [JM]
  timezone: America/Jamaica
  note: Its address is unknown. Give it as `url`.

google-fact-check:
  title: Google Fact Check Tools
  kind: fact_checker
  discovery:
    - google: [Caribbean, Caribe, Caraïbes, Jamaica, Haiti, Haïti, Cuba, Puerto Rico, República Dominicana, Trinidad,
        Barbados, Bahamas, Guyana, Suriname, Belize, Grenada, Saint Lucia, Martinique, Guadeloupe, Curaçao, Aruba]
  note: Needs an API key in CARIBCHECK_GOOGLE_API_KEY.

data-commons:
  title: Data Commons ClaimReview feed
  kind: fact_checker
  caribbean_only: true
  discovery:
    - claimreview: https://storage.googleapis.com/datacommons-feeds/claimreview/latest/data.json
  enabled: false
  time_budget: 1800
  note: One file for the whole world, about 200 MB, so it is crawled only when named or enabled. Its licence and freshness are unverified.

# Other outlets.

24ora:
  title: 24ora
  url: https://24ora.com/
  languages: [pap]
  territories: [AW]
  timezone: America/Aruba
  presume_real: true
  discovery:
    - wordpress: https://24ora.com/wp-json/
    - feed: https://24ora.com/feed/
    - sitemap: https://24ora.com/robots.txt
  tried: true

breaking-belize-news:
  title: Breaking Belize News
  url: https://www.breakingbelizenews.com/
  languages: [en]
  territories: [BZ]
  timezone: America/Belize
  presume_real: true
  discovery:
    - wordpress: https://www.breakingbelizenews.com/wp-json/
    - feed: https://www.breakingbelizenews.com/feed/
    - sitemap: https://www.breakingbelizenews.com/robots.txt
  tried: true

cayman-compass:
  title: Cayman Compass
  url: https://www.caymancompass.com/
  languages: [en]
  territories: [KY]
  timezone: America/Cayman
  presume_real: true

dominican-today:
  title: Dominican Today
  url: https://dominicantoday.com/
  languages: [en]
  territories: [DO]
  timezone: America/Santo_Domingo
  presume_real: true
  discovery:
    - wordpress: https://dominicantoday.com/wp-json/
    - feed: https://dominicantoday.com/feed/
    - sitemap: https://dominicantoday.com/robots.txt
  tried: true

el-caribe:
  title: El Caribe
  url: https://www.elcaribe.com.do/
  languages: [es]
  territories: [DO]
  timezone: America/Santo_Domingo
  presume_real: true
  discovery:
    - wordpress: https://www.elcaribe.com.do/wp-json/
    - feed: https://www.elcaribe.com.do/feed
    - sitemap: https://www.elcaribe.com.do/robots.txt
  tried: true

haitian-times:
  title: The Haitian Times
  url: https://haitiantimes.com/
  languages: [en]
  territories: [HT]
  presume_real: true
  discovery:
    - wordpress: https://haitiantimes.com/wp-json/
    - feed: https://haitiantimes.com/feed/
    - sitemap: https://haitiantimes.com/robots.txt
  tried: true

hoy:
  title: Hoy Digital
  url: https://hoy.com.do/
  languages: [es]
  territories: [DO]
  timezone: America/Santo_Domingo
  presume_real: true
  discovery:
    - sitemap: https://hoy.com.do/sitemap-google-news.xml
    - sitemap: https://hoy.com.do/sitemap-index.xml
    - feed: https://hoy.com.do/rss/home.xml
  tried: true
  note: The saved page predates its move from WordPress.

jamaica-observer:
  title: Jamaica Observer
  url: https://www.jamaicaobserver.com/
  languages: [en]
  territories: [JM]
  timezone: America/Jamaica
  presume_real: true
  discovery:
    - wordpress: https://www.jamaicaobserver.com/wp-json/
    - sitemap: https://www.jamaicaobserver.com/robots.txt
  tried: true

jamaicans:
  title: Jamaicans.com
  url: https://jamaicans.com/
  languages: [en]
  territories: [JM]
  presume_real: true
  discovery:
    - wordpress: https://jamaicans.com/wp-json/
    - feed: https://jamaicans.com/feed/
    - sitemap: https://jamaicans.com/robots.txt
  tried: true

kaieteur-news:
  title: Kaieteur News
  url: https://www.kaieteurnewsonline.com/
  languages: [en]
  territories: [GY]
  timezone: America/Guyana
  presume_real: true
  discovery:
    - feed: https://www.kaieteurnewsonline.com/feed/
    - sitemap: https://www.kaieteurnewsonline.com/robots.txt
  tried: true

le-nouvelliste:
  title: Le Nouvelliste
  url: https://lenouvelliste.com/
  languages: [fr]
  territories: [HT]
  timezone: America/Port-au-Prince
  presume_real: true
  articles: ^/article/\d+/
  tried: true

nassau-guardian:
  title: The Nassau Guardian
  url: https://thenassauguardian.com/
  languages: [en]
  territories: [BS]
  timezone: America/Nassau
  presume_real: true
  tried: true
  note: It seems to have left WordPress since the saved page.

nation-news:
  title: Nation News
  url: https://www.nationnews.com/
  languages: [en]
  territories: [BB]
  timezone: America/Barbados
  presume_real: true
  discovery:
    - feed: https://nationnews.com/feed/
    - sitemap: https://nationnews.com/robots.txt
  timeout: 60
  time_budget: 1200
  note: Takes 20 to 30 seconds to answer.

nationwide-radio:
  title: Nationwide 90FM
  url: https://nationwideradiojm.com/
  languages: [en]
  territories: [JM]
  timezone: America/Jamaica
  presume_real: true
  discovery:
    - wordpress: https://nationwideradiojm.com/wp-json/
    - feed: https://nationwideradiojm.com/feed/
    - sitemap: https://nationwideradiojm.com/robots.txt
  tried: true

newsday:
  title: Trinidad and Tobago Newsday
  url: https://newsday.co.tt/
  languages: [en]
  territories: [TT]
  timezone: America/Port_of_Spain
  presume_real: true
  articles: ^/\d{4}/\d\d/\d\d/[^/?]+/?$
  discovery:
    - wayback: newsday.co.tt/20
      until: 2026-01-31
  tried: true
  note: Closed in January 2026. How much the Wayback Machine holds is unverified.

now-grenada:
  title: NOW Grenada
  url: https://www.nowgrenada.com/
  languages: [en]
  territories: [GD]
  timezone: America/Grenada
  presume_real: true

searchlight:
  title: Searchlight
  url: https://www.searchlight.vc/
  languages: [en]
  territories: [VC]
  timezone: America/St_Vincent
  presume_real: true
  discovery:
    - feed: https://www.searchlight.vc/searchlight/news/feed/
    - sitemap: https://www.searchlight.vc/robots.txt
  tried: true

st-kitts-nevis-observer:
  title: The St Kitts Nevis Observer
  url: https://www.thestkittsnevisobserver.com/
  languages: [en]
  territories: [KN]
  timezone: America/St_Kitts
  presume_real: true

tribune-242:
  title: The Tribune
  url: http://www.tribune242.com/
  languages: [en]
  territories: [BS]
  timezone: America/Nassau
  presume_real: true
  articles: ^/news/\d{4}/\w{3}/\d\d/.
  tried: true

trinidad-express:
  title: Trinidad Express
  url: https://trinidadexpress.com/
  languages: [en]
  territories: [TT]
  timezone: America/Port_of_Spain
  presume_real: true
  # /online_features/ holds paid press releases.
  articles: ^(?!/online_).*/article_[\w-]+\.html
  discovery:
    - feed: https://trinidadexpress.com/search/?f=rss&t=article&l=50&s=start_time&sd=desc
    - sitemap: https://trinidadexpress.com/robots.txt
    - listing: https://trinidadexpress.com/
  tried: true

trinidad-guardian:
  title: Trinidad and Tobago Guardian
  url: http://www.guardian.co.tt/
  languages: [en]
  territories: [TT]
  timezone: America/Port_of_Spain
  presume_real: true
  articles: -\d\.\d\.\d+
  tried: true

vi-consortium:
  title: The Virgin Islands Consortium
  url: https://viconsortium.com/
  languages: [en]
  territories: [VI]
  timezone: America/St_Thomas
  presume_real: true
  tried: true

# State and ruling-party media. Their news is never presumed real.

cubadebate:
  title: Cubadebate
  kind: state
  url: http://www.cubadebate.cu/
  languages: [es]
  territories: [CU]
  timezone: America/Havana
  discovery:
    - wordpress: http://www.cubadebate.cu/wp-json/
    - feed: http://www.cubadebate.cu/feed/
    - sitemap: http://www.cubadebate.cu/robots.txt
  tried: true

granma:
  title: Granma
  kind: state
  url: https://www.granma.cu/
  languages: [es]
  territories: [CU]
  timezone: America/Havana
  discovery:
    - feed: https://www.granma.cu/feed
    - sitemap: https://www.granma.cu/robots.txt
  tried: true

jamaica-information-service:
  title: Jamaica Information Service
  kind: state
  url: https://jis.gov.jm/
  languages: [en]
  territories: [JM]
  timezone: America/Jamaica

juventud-rebelde:
  title: Juventud Rebelde
  kind: state
  url: https://www.juventudrebelde.cu/
  languages: [es]
  territories: [CU]
  timezone: America/Havana
  articles: /\d{4}-\d\d-\d\d/
  tried: true

tribuna:
  title: Tribuna de La Habana
  kind: state
  url: http://www.tribuna.cu/
  languages: [es]
  territories: [CU]
  timezone: America/Havana
  discovery:
    - feed: http://www.tribuna.cu/feed
    - sitemap: http://www.tribuna.cu/robots.txt
  tried: true
