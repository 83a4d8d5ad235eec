# Public data sets, each pinned to a commit and to the SHA-256 of its files.
# `url` links to a fact-check or, for a headline, to its article. A data set that links to the rated article declares no
# `url`, because its labels would be treated as fact-checks.

coaid:
  credit: "Cui and Lee 2020, CoAID: COVID-19 Healthcare Misinformation Dataset, arXiv:2006.00885"
  licence: None stated
  repository: cuilimeng/CoAID
  commit: d238224346781255e1e7e6ed8bc410c2b2e6329e
  language: en
  columns: {text: title}
  files:
    - name: 05-01-2020/ClaimFakeCOVID-19.csv
      sha256: 5a1d495fc847abf55aeb439102192a04803b2e8f9ccb118b36463f26d9bb36d1
      rating: "false"
    - name: 05-01-2020/ClaimRealCOVID-19.csv
      sha256: 07817b5cc902cc55bf29a5613d07ee3d776cf8b074f67ee7835796f723dbde6a
      rating: "true"
    - name: 05-01-2020/NewsFakeCOVID-19.csv
      sha256: 0f812e011a689c88f1cd215e32b5e586161fab30a3a14d5355de2978b37cc4d8
      rating: "false"
    - name: 05-01-2020/NewsRealCOVID-19.csv
      sha256: 374cc58444688ac696df9c32afc2db9e74a76c611c9723ca76071a68427e11fb
      rating: "true"
    - name: 07-01-2020/ClaimFakeCOVID-19.csv
      sha256: 16b6d400783d409ba6b7d0741b0d6d0103f3f70930cf696ee6241f66b66f7329
      rating: "false"
    - name: 07-01-2020/ClaimRealCOVID-19.csv
      sha256: c2d5074c08d9afdda82bc76cf1e235515c0e39faa2cc608814fcb847a93b5a3c
      rating: "true"
    - name: 07-01-2020/NewsFakeCOVID-19.csv
      sha256: 008cfcbe14cc8fc62f204e5794ab6d01db5cd4c058cdf72874b337827629843b
      rating: "false"
    - name: 07-01-2020/NewsRealCOVID-19.csv
      sha256: 84152a5f28c5d9a249ee08a121eec75610d985be76bb1777b8d63d451dd29551
      rating: "true"
    - name: 09-01-2020/ClaimRealCOVID-19.csv
      sha256: 77bbac9c0215656ae4ff401dd5f957d33afc6128dafdc2fa5ec4655f5f36152f
      rating: "true"
    - name: 09-01-2020/NewsFakeCOVID-19.csv
      sha256: 2f991fbdaba994ff1d435c944c69161dd4f146409905c2d77e39d65464bed160
      rating: "false"
    - name: 09-01-2020/NewsRealCOVID-19.csv
      sha256: a0c4737fb3defe6b70b40a41ee2b831c254873a885ca1fc7234834459fad50e5
      rating: "true"
    - name: 11-01-2020/ClaimRealCOVID-19.csv
      sha256: 9a4c1836fc0f6ca5bb667fc3952c24412e2de101dcbbe649a860c0d0229218de
      rating: "true"
    - name: 11-01-2020/NewsFakeCOVID-19.csv
      sha256: 48d044a624c6b3fab543f6ccaf5bf053916dca3456c7eaddefca12c73e8fd9e7
      rating: "false"
    - name: 11-01-2020/NewsRealCOVID-19.csv
      sha256: 6ffbfe149c920e131dac8b99034da9409badb32784d1ff691304ce2ba1e6409e
      rating: "true"

poynter_ifcn:
  credit: IFCN/Poynter, CoronaVirusFacts Alliance database (2020), in a third party's copy
  licence: None stated
  repository: Eresear/Visualisation-coronavirusFacts
  commit: 1891403513be9341efd1408f7d0c1963e9f2ec61
  # The claims are in English regardless of the language of the fact-check.
  language: en
  # Its only date is when the claim was seen, with day and month in either order, so only its year is read.
  columns:
    text: What did you fact-check?
    rating: Final rating
    url: URL to fact-checked article (in your language)
    places: Countries
    year: When did you see the claim?
    publisher: Organization
    explanation: Explanation
  files:
    - name: data.csv
      path: src/components/data.csv
      sha256: f48a93b8bebca72e47bb5ddcd4bbfaeb9c8351d60531e5b8c7b2905953d78faf

afp_factuel:
  credit: AFP Factuel's fact-checks, collected by the ClaimsKG extractor
  licence: None stated for AFP's text; the repository's code is MIT
  repository: susmita3107/Claims_Extractor
  commit: ceed56aad5ed69cf7aefca2a05b2afa5335cf8ec
  language: fr
  publisher: AFP Factuel
  columns:
    text: claimReview_claimReviewed
    rating: rating_alternateName
    url: claimReview_url
    # The file's two date columns are swapped: this one is the date of the fact-check.
    published: creativeWork_datePublished
    explanation: extra_title
  files:
    - name: output_dev_afpfactuel.csv
      path: samples/output_dev_afpfactuel.csv
      sha256: 6422312fde5f9bdfdf5a829a830079aca7f022086c11416769cbf3896950afcd

puerto_rico_news:
  credit: Headlines of El Nuevo Día, El Vocero, Primera Hora and NotiCel, collected by rivera-squared
  licence: None stated; the publishers' copyright
  repository: rivera-squared/medios_pr_draft
  commit: bffcfcb7a3a5f6abbdcb7aeccc41ce2939f3efdd
  language: es
  territories: [PR]
  # These rows were not fact-checked.
  presume_real: true
  columns: {text: title, url: link, published: date, section: topic}
  files:
    - name: medios_pr.csv
      sha256: ed6ecdb23b0594247f43e4176c6ac39e2cacc7ee1af50901763884b6f2408634

constraint2021:
  credit: "Patwa et al. 2021, Fighting an Infodemic: COVID-19 Fake News Dataset, arXiv:2011.03327"
  licence: None stated for the posts; the repository is MIT
  repository: diptamath/covid_fake_news
  commit: 030deba36d118c124709fd72d7d5f14c7bc69053
  language: en
  columns: {text: tweet, rating: label}
  files:
    - name: Constraint_Train.csv
      path: data/Constraint_Train.csv
      sha256: 441f3985bb76eb69d1e488cf292f80add96c4dddfa43ba7c060889607837ddce
    - name: Constraint_Val.csv
      path: data/Constraint_Val.csv
      sha256: c610931d0641fe1d9b9495c453f99ae7aa45bf294c7db6333ec84ecebb0b6c3c
    - name: english_test_with_labels.csv
      path: data/english_test_with_labels.csv
      sha256: 7152fc681884a22013218c5dd9a73c6fd99d4b084705723e1e49d18c97ca8281

politifact:
  credit: "PolitiFact's rulings to 2024, in a third party's copy, with links from ClaimsKG (GESIS)"
  licence: None stated
  repository: hlee014e/ucsd-mle-bootcamp
  commit: 5e5225d8b2b5b3190e44bd3db63835a617abca9d
  language: en
  publisher: PolitiFact
  # It ends in early 2023.
  links: {resource: claimskg_simba, file: corpus.tsv, domain: politifact.com}
  # The date is when the claim was made. A row with a link takes the date of its check.
  columns: {text: statement, rating: true_or_false, published: whereabout}
  patterns: {published: '^stated on (\w+ \d+, \d{4})'}
  skip: {column: rating, pattern: '^(ERROR|Full Flop)$', why: 'a change of position, not a claim'}
  files:
    - name: politifact_to2024.csv
      path: politifact.csv
      sha256: e77298899bc744c976eadbed9682820646a1f6f54ff779e636e94bb8e48111bf

snopes:
  credit: "Snopes's ratings to 2019, in a third party's copy"
  licence: None stated
  repository: jdragonx/FakeNews
  commit: 2eb51470808739b864f155c6dccfaf1ce16b10a8
  language: en
  publisher: Snopes
  columns: {text: News, rating: Rating}
  files:
    - name: snopes_to2019.csv
      path: data/snopes.csv
      sha256: 6c99d6a6876ef27d482c6cda4280f9ff571f121a0586babd6163aa842fab8c9a

liar:
  credit: "Wang 2017, Liar, Liar Pants on Fire, ACL; the rulings are PolitiFact's"
  licence: For research only; the sources keep their copyright
  repository: thiagorainmaker77/liar_dataset
  commit: b6f55d759d525f7150637fcdbc2c517d049408b7
  language: en
  publisher: PolitiFact
  # The later columns count the speaker's ratings, including this one, so they leak the label.
  header: [id, label, statement]
  columns: {text: statement, rating: label}
  # "On switching parties": the set has PolitiFact's full flop as false, and no flip as true.
  skip: {pattern: '^On (?![^:]*[:,"])', why: 'a change of position, not a claim'}
  files:
    - name: train.tsv
      sha256: 23ef8cb7ff57b25c941100d0744039cebc595d65a67ea190f72b330a658d8c36
    - name: valid.tsv
      sha256: 8dd3d7ed1a11e78ed7df090c9eddb0f91147f895850c78d49dd7b4e88fd09a16
    - name: test.tsv
      sha256: ee41e2c741e0019216952625145af8c4aa8c8d3057ec68284b134267bb845e6f

spanish_fake_news_corpus:
  credit: "Posadas-Durán et al. 2019, The Spanish Fake News Corpus; Gómez-Adorno et al. 2021, Overview of FakeDeS"
  licence: CC BY 4.0
  repository: jpposadas/FakeNewsCorpusSpanish
  commit: 732f4870abd8d3f5ab4956fd92b040a7913614e3
  language: es
  # The rows without a headline are all fake, so the article body must not be used as a fallback.
  columns: {text: Headline, rating: Category}
  skip: {pattern: '\*NUMBER\*', why: its numbers are masked}
  files:
    - name: train.xlsx
      sha256: b091a8fa842ea4c2c9b9c28fe0ed28d6ed8da797ced282c5a4dcd71af2e3c67a
    - name: development.xlsx
      sha256: 5a894152170242cb07248d264157b4d3884d86ef42e5ba22e5a6a638787dce57
    - name: test.xlsx
      sha256: 11e38355804f86cfac3aeddcb78208cb175d369831f551f9d8fe49353c582763

xfact_es_test:
  credit: "Gupta and Srikumar 2021, X-Fact: its Spanish test claims, in a third party's file"
  licence: None stated for the claims; the repository is MIT
  repository: Viratsingh527/Multilingual_factchecking
  commit: ce4693f974c5d439e3ba843d7e351141f345db95
  language: es
  # The rest of the prompt is evidence, which may leak the verdict. The other labels are model-generated.
  columns: {text: prompt, rating: true_label}
  patterns: {text: '(?s)Claim: (.*?)\s*Evidences:'}
  files:
    - name: predictions_es_original.jsonl
      path: outputs/xfact/Indomain/llama/sentence_chunking/es/predictions_es_original.jsonl
      sha256: 45902ef3f128c06ca800e0de1de4860af4371a197f5d3fc1994ecda3ae87c3e3

checkthat_task3:
  credit: "Shahi, Struß and Mandl 2021, CLEF CheckThat! 2021 and 2022 Task 3, in a third party's copy"
  licence: None stated; the official training set is for participants only
  repository: SIGRlD/Projet_NLP_Fake_News
  commit: 96d3513664828a3f889e949a14eaa422afafd742
  language: en
  columns: {text: title, rating: our rating}
  # Titles such as "Business Insider" are site names.
  skip: {pattern: '^- |^\S+( \S+){0,2}$', why: a title that claims nothing}
  files:
    - name: Task3_english_training.csv
      path: donnees/FakeNews_Task3_2022_V0/Task3_train_dev/Task3_english_training.csv
      sha256: 087a93e2df246580cd3901a9db0bd709c9f415dfc36fd1b503147cb279a1d28e
    - name: Task3_english_dev.csv
      path: donnees/FakeNews_Task3_2022_V0/Task3_train_dev/Task3_english_dev.csv
      sha256: 4eba41ef900b09c35428c65572ae92d654eeca24d5e56cf35f6439947bab10d1
    - name: English_data_test_release_with_rating.csv
      path: donnees/FakeNews_Task3_2022_V0/Task3_Test/English_data_test_release_with_rating.csv
      sha256: 5632ee7cd487b98d26ec9cc5a8849efdb33c0e339b6bcd2c5a42356626cc5765

isot_sample:
  credit: "Ahmed, Traore and Saad 2017, ISOT Fake News Dataset: a third party's sample of 3,000"
  licence: None stated
  repository: Mattia26/Coursework1_DMS140
  commit: e0fe6d8264b91cc63f7278603a57e0aea8894396
  language: en
  # Only the title is used: "(Reuters)" in the text, and the subject, leak the label.
  columns: {text: title, published: date}
  files:
    - name: True_sample.csv
      sha256: 2a0a6e6192f251ecff12653e92d38900e02413cd3e09abec09536b2c9f6bfd53
      rating: "true"
    - name: Fake_sample.csv
      sha256: 54b892c85b2b4c44062bce2b584a59a923efb997d3a9aa336fd34b56b35dc880
      rating: "false"

mumin_verdicts:
  credit: "The MuMiN project's sample of fact-checks, in 26 languages"
  licence: MIT
  repository: MuMiN-dataset/mumin-trawl
  commit: 6b6717d70e7bafc18f82b1909f10eb65385e050f
  language: null
  # The fact-checker's original rating. The data set's three classes count partly false as false.
  columns: {text: claim, rating: raw_verdict, published: date, publisher: reviewer}
  files:
    - name: verdict_annotations.csv
      path: data/verdict_annotations.csv
      sha256: 162dbb4a216fde7b049a395acdf2840fa2e58a510babd29f39022ffb49c177f5

cuba_covid_news:
  credit: "Headlines of Cubadebate, Juventud Técnica and the Presidency of Cuba, saved by the Covid19CubaData project"
  licence: The publishers' copyright; the repositories are GPL
  repository: kenriortega/covid19cubadata.github.io
  commit: 83661dc2814571857a7a3309da20485a26a19ceb
  language: es
  territories: [CU]
  # State media, so the rows are not presumed real.
  columns: {text: title, url: link, published: published}
  patterns: {published: '^(\d+), (\d+), (\d+)'}
  files:
    - name: news_2020-09.json
      path: api/v2/news.json
      sha256: da10a28c60ada9e6028843d71e2da5b1c0cf54b73aa2442696a5a83a9b1a60fb
    - name: news_2021-07.json
      path: api/v2/news.json
      sha256: 44c73e27a5dc1724657241337fcd371ec3d0585d940cfeea83e3ff4ef63cc549
      repository: covid19cuba/covid19cubadata.github.io
      commit: 8262e15df754b16a7638b600d5a6a5152bd01c45
    - name: news_2021-10.json
      path: api/v2/news.json
      sha256: 5dbe101b9387373e3d17195cbd4eeb49bd01546ee631a3a5c53792b843a2338e
      repository: covid19cuba/covid19cuba.github.io
      commit: 2b519d61c428080feddbf2123c347bbf652edd16

coronanet:
  credit: "The CoronaNet Research Project's records of government responses to COVID-19"
  licence: None stated
  repository: CoronaNetDataScience/corona_tscs
  commit: 06a8d9ea9b82b504cafbe9e9fe1cd82250114119
  language: en
  # Researchers' summaries, neither published as news nor fact-checked, so they stay unlabelled.
  columns: {text: description, published: date_announced}
  files:
    - name: coronanet_release_Antigua and Barbuda.csv
      path: data/CoronaNet/data_country/coronanet_release/coronanet_release_Antigua and Barbuda.csv
      sha256: 21bea9611ef05385ca567ca962f7a8e67d4a9a77b3ac628c309f7e3d4c1b2e2f
      territories: [AG]
    - name: coronanet_release_Bahamas.csv
      path: data/CoronaNet/data_country/coronanet_release/coronanet_release_Bahamas.csv
      sha256: 7af1aacefe29fc14d1eaba2d9d9dba0108ef43bf6bd19e89964b90a6fe764f80
      territories: [BS]
    - name: coronanet_release_Cuba.csv
      path: data/CoronaNet/data_country/coronanet_release/coronanet_release_Cuba.csv
      sha256: f163a7e6e9a5436f13ddc537150ee11dd8e2a5cafca21cfb768963e12d46c4d4
      territories: [CU]
    - name: coronanet_release_Dominica.csv
      path: data/CoronaNet/data_country/coronanet_release/coronanet_release_Dominica.csv
      sha256: c9ab72779e2ba2fff56f9a6ccc7157834ca2ba7d6a877340f77c4899f66c17b7
      territories: [DM]
    - name: coronanet_release_Dominican Republic.csv
      path: data/CoronaNet/data_country/coronanet_release/coronanet_release_Dominican Republic.csv
      sha256: 91dbcedb71a7786ee2a89571f202d74ce8c5dba11cb0dc6ce3dbc7bac292656a
      territories: [DO]
    - name: coronanet_release_Haiti.csv
      path: data/CoronaNet/data_country/coronanet_release/coronanet_release_Haiti.csv
      sha256: 13d01d476c93bed08e72fc2d1388408d25c021140c0c55aceeaae25bf825675b
      territories: [HT]
    - name: coronanet_release_Jamaica.csv
      path: data/CoronaNet/data_country/coronanet_release/coronanet_release_Jamaica.csv
      sha256: 59429388a543826fd162bef38578f453a7ff6bbb857357c59bd37794f92f18a2
      territories: [JM]
    - name: coronanet_release_Saint Kitts and Nevis.csv
      path: data/CoronaNet/data_country/coronanet_release/coronanet_release_Saint Kitts and Nevis.csv
      sha256: 0b0e886e9ee71eb6919552d7a41bcec8226df6f221b34bb33c97d1287586969b
      territories: [KN]
    - name: coronanet_release_Saint Vincent and the Grenadines.csv
      path: data/CoronaNet/data_country/coronanet_release/coronanet_release_Saint Vincent and the Grenadines.csv
      sha256: 6335fb63f6e64527491c095888d190e9772d0b3b82eb09abd412f6a7b54509ea
      territories: [VC]
    - name: coronanet_release_Suriname.csv
      path: data/CoronaNet/data_country/coronanet_release/coronanet_release_Suriname.csv
      sha256: a8e8da273344134f5c83e5f862c9519ba5d3b89c531f0b5ef680b961b48a1d40
      territories: [SR]
