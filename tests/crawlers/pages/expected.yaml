# Test pages and expected parse results for each built-in source.
#
# `saved` is a real page, under CARIBCHECK_TEST_PAGES. Its text is copyrighted, so the title, claim and rating are
# given as the first 8 digits of their SHA-256. The values are the parser's output, model-checked against the pages.
# `imitation` is a model-written file in this directory. It tests the source declaration, not the site's real markup.

loop-news:
  - saved: loopnews/tt_article_2025.html
    title: "b355412a"
    published: "2025-03-18T16:16:00+00:00"
    words: [154, 171]
diario-libre:
  - saved: diariolibre/diariolibre.com-republica.html
    title: "e584aa68"
    published: "2022-04-22T04:01:00+00:00"
    words: [1391, 1538]
al-jazeera:
  - saved: aljazeera/article_2019_7916ecca.html
    title: "92a94478"
    published: "2019-11-20T08:02:00+00:00"
    words: [272, 301]
st-lucia-times:
  - saved: stluciatimes/stluciatimes.com-dea.html
    title: "4e5a8a52"
    published: "2022-04-29T02:08:28+00:00"
    words: [174, 193]
barbados-today:
  - saved: barbadostoday/barbadostoday.bb-contest.html
    title: "8ea658f9"
    published: "2022-04-21T17:24:45+00:00"
    words: [133, 148]
afp-fact-check:
  - saved: afp/en_2020.html
    title: "7b3c7de0"
    published: "2020-06-23T21:08:01+00:00"
    words: [477, 528]
    claim: "e9f7fabb"
    rating: "60a33e6c"
  - saved: afp/en_2022.html
    title: "b6fd90d1"
    published: "2022-03-02T06:12:00+00:00"
    words: [381, 422]
    claim: "9444e797"
    rating: "3165316a"
afp-factual:
  - saved: afp/es_2021.html
    title: "1c6609f1"
    published: "2021-06-01T21:04:10+00:00"
    words: [409, 452]
    claim: "9c75ea9d"
    rating: "8f3139d6"
  - saved: afp/es_2022_a.html
    title: "91f6f3dc"
    published: "2022-06-28T19:14:25+00:00"
    words: [555, 614]
    claim: "ab93946d"
    rating: "200f5d9f"
afp-factuel:
  - saved: afp/fr_2022.html
    title: "fc93d2ba"
    published: "2022-01-28T17:35:38+00:00"
    words: [1034, 1143]
    claim: "ed4b84c0"
    rating: "d075ed96"
efe-verifica:
  - saved: efe_verifica/es_article.html
    title: "c7e6110a"
    published: "2022-10-24T16:52:22+00:00"
    words: [831, 918]
    claim: "4a84a529"
    rating: "3c21d1df"
24ora:
  - saved: caribbean_other/24ora.com-internationalschol.html
    title: "4fa217d8"
    published: "2022-05-04T03:37:37+00:00"
    words: [241, 266]
breaking-belize-news:
  - saved: caribbean_other/breakingbelizenews.com-paho.html
    title: "d17c8901"
    published: "2022-04-22T04:11:44+00:00"
    words: [293, 324]
dominican-today:
  - saved: caribbean_other/dominicantoday.com-air.html
    title: "f9d65540"
    published: "2022-04-21T20:39:00+00:00"
    words: [258, 285]
el-caribe:
  - saved: caribbean_other/elcaribe.com-familiares.html
    title: "1b812d9e"
    published: "2022-04-22T04:00:54+00:00"
    words: [768, 849]
haitian-times:
  - saved: caribbean_other/haitiantimes.com-family.html
    title: "96bc54d9"
    published: "2022-04-26T13:32:40+00:00"
    words: [141, 156]
hoy:
  - saved: caribbean_other/hoy.com.do-AIRD.html
    title: "f6f9726b"
    published: "2022-04-22T04:00:00+00:00"
    words: [350, 387]
jamaica-observer:
  - saved: caribbean_other/jamaicaobserver.com-attacks.html
    title: "e81bf9c4"
    published: "2022-04-27T02:21:50+00:00"
    words: [183, 202]
jamaicans:
  - saved: caribbean_other/jamaicans.com-read.html
    title: "cdde500b"
    published: "2022-04-26T20:00:04+00:00"
    words: [395, 436]
kaieteur-news:
  - saved: caribbean_other/kaieteurnewsonline.com-essequibo.html
    title: "6a84a9da"
    published: "2022-05-06T04:27:36+00:00"
    words: [597, 660]
le-nouvelliste:
  - saved: caribbean_other/lenouvelliste.com-compagnies.html
    title: "3ae96635"
    published: "2022-04-26T00:00:00+00:00"
    words: [380, 420]
nassau-guardian:
  - saved: caribbean_other/thenassauguardian.com-hikes.html
    title: "cd28baaf"
    published: "2022-04-21T12:39:00+00:00"
    words: [477, 528]
nationwide-radio:
  - saved: caribbean_other/nationwideradiojm.com-caricom.html
    title: "307fc0d5"
    published: "2022-04-26T23:44:17+00:00"
    words: [130, 143]
newsday:
  - saved: caribbean_other/newsday.co.tt-forex.html
    title: "59bda459"
    published: "2022-04-28T22:46:25+00:00"
    words: [751, 830]
searchlight:
  - saved: caribbean_other/searchlight.vc-dimond.html
    title: "79e5a179"
    published: "2022-04-29T08:22:31+00:00"
    words: [354, 391]
tribune-242:
  - saved: caribbean_other/tribune242.com-gunned.html
    title: "05004744"
    published: "2022-04-22T00:00:00+00:00"
    words: [576, 637]
trinidad-express:
  - saved: caribbean_other/trinidadexpress.com-melissa.html
    title: "eb98c0d7"
    published: "2022-04-28T18:29:00+00:00"
    words: [165, 182]
trinidad-guardian:
  - saved: caribbean_other/guardian.co.tt-massy.html
    title: "617c93e1"
    published: "2022-04-28T00:00:00+00:00"
    words: [714, 789]
vi-consortium:
  - saved: caribbean_other/viconsortium.com-cocaine.html
    title: "c5370d19"
    published: "2022-05-10T17:52:00+00:00"
    words: [285, 315]
cubadebate:
  - saved: caribbean_other/cubadebate.cu-sesiona.html
    title: "9bc5968e"
    published: "2022-04-26T19:35:23+00:00"
    words: [2286, 2527]
granma:
  - saved: caribbean_other/granma.cu-medidadecuba.htlm.html
    title: "d413d9bb"
    published: "2022-04-27T03:04:54+00:00"
    words: [1342, 1483]
juventud-rebelde:
  - saved: caribbean_other/juventudrebelde.cu-internacional.html
    title: "d9e184ca"
    published: "2022-04-27T00:00:00+00:00"
    words: [326, 361]
tribuna:
  - saved: caribbean_other/tribuna.cu-lahabana.html
    title: "83b8f0ef"
    published: "2022-04-26T00:00:00+00:00"
    words: [332, 367]

poynter:
  - imitation: poynter.html
    url: https://www.poynter.org/?ifcn_misinformation=sea-water
    title: "FALSE: Doctors say: sea water cures the virus."
    published: "2020-04-03T00:00:00+00:00"
    words: [8, 10]
    claim: "Doctors say: sea water cures the virus."
    rating: "FALSE"
google-fact-check:
  - &api
    imitation: google.json
    url: https://checks.example/sea-water
    title: ""
    published: null
    words: [0, 0]
    claim: Sea water cures the virus.
    rating: "False"
data-commons:
  - {<<: *api, imitation: data_commons.json}

# The markup of these sources is unknown.
gbn:
  - &generic
    imitation: generic.html
    url: https://gbn.gd/ferry-service-resumes/
    title: Ferry service resumes
    published: "2024-03-04T14:00:00+00:00"
    words: [20, 20]
st-vincent-times:
  - {<<: *generic, url: "https://www.stvincenttimes.com/ferry-service-resumes/"}
mikey-live:
  - {<<: *generic, url: "https://mikey-live.example/ferry-service-resumes/"}
t-check-haiti:
  - {<<: *generic, url: "https://ticheck.org/ferry-service-resumes/"}
haiti-check:
  - {<<: *generic, url: "https://haiticheck.com/ferry-service-resumes/"}
ayibopost:
  - {<<: *generic, url: "https://ayibopost.com/ferry-service-resumes/"}
eltoque:
  - {<<: *generic, url: "https://eltoque.com/ferry-service-resumes/"}
periodismo-investigativo:
  - {<<: *generic, url: "https://periodismoinvestigativo.com/ferry-service-resumes/"}
periodismo-de-barrio:
  - {<<: *generic, url: "https://www.periodismodebarrio.org/ferry-service-resumes/"}
truth-yard:
  - {<<: *generic, url: "https://truth-yard.example/ferry-service-resumes/"}
cayman-compass:
  - {<<: *generic, url: "https://www.caymancompass.com/ferry-service-resumes/"}
nation-news:
  - {<<: *generic, url: "https://www.nationnews.com/ferry-service-resumes/"}
now-grenada:
  - {<<: *generic, url: "https://www.nowgrenada.com/ferry-service-resumes/"}
st-kitts-nevis-observer:
  - {<<: *generic, url: "https://www.thestkittsnevisobserver.com/ferry-service-resumes/"}
jamaica-information-service:
  - {<<: *generic, url: "https://jis.gov.jm/ferry-service-resumes/"}
