# The format is described in docs/formats.md.
name: Scotland’s Census 2022
year: 2022
nations: [Scotland]
publisher: National Records of Scotland
credit: NRS
caution: >-
  Scotland’s output areas are less than half the size of England’s, so errors do not compare like for like.
  A council’s counts here are sums of its areas, and differ slightly from NRS’s own.
dated_by: Scotland's Census

archive:
  title: NRS’s zip of every output-area table (74 MB)
  page: https://www.scotlandscensus.gov.uk/documents/2022-output-area-data/
  sha256: ""
  addresses:
    - https://www.scotlandscensus.gov.uk/media/zz85kfinmf97whklasd98gfkadft5hj4f_Topic2H_20241120_1747/Census-2022-Output-Area-v1.zip
area_lookup:
  title: NRS’s index of output areas
  sha256: ""
  addresses:
    - https://www.nrscotland.gov.uk/media/utrbt5ze/census_2022_index.zip
  columns: {code: OA2022, district: CA2019}

regions:
  - {key: scotland, name: Scotland, code: S92000003}

districts:
  S12000005: Clackmannanshire
  S12000006: Dumfries and Galloway
  S12000008: East Ayrshire
  S12000010: East Lothian
  S12000011: East Renfrewshire
  S12000013: Na h-Eileanan Siar
  S12000014: Falkirk
  S12000017: Highland
  S12000018: Inverclyde
  S12000019: Midlothian
  S12000020: Moray
  S12000021: North Ayrshire
  S12000023: Orkney Islands
  S12000026: Scottish Borders
  S12000027: Shetland Islands
  S12000028: South Ayrshire
  S12000029: South Lanarkshire
  S12000030: Stirling
  S12000033: Aberdeen City
  S12000034: Aberdeenshire
  S12000035: Argyll and Bute
  S12000036: City of Edinburgh
  S12000038: Renfrewshire
  S12000039: West Dunbartonshire
  S12000040: West Lothian
  S12000041: Angus
  S12000042: Dundee City
  S12000045: East Dunbartonshire
  S12000047: Fife
  S12000048: Perth and Kinross
  S12000049: Glasgow City
  S12000050: North Lanarkshire

# NRS perturbs every cell separately. In 2022 the parts miss their total by up to 21 people, or 14 households.
tables:
  age:
    code: UV102b
    title: Age by sex
    group: All people
    total_label: All people
    zero: "-"
    slack: 30
    categories:
      - {key: age_0_4, code: 1, label: "0 - 4"}
      - {key: age_5_9, code: 2, label: "5 - 9"}
      - {key: age_10_14, code: 3, label: "10 - 14"}
      - {key: age_15_19, code: 4, label: "15"}
      - {key: age_15_19, code: 5, label: "16 - 17"}
      - {key: age_15_19, code: 6, label: "18 - 19"}
      - {key: age_20_24, code: 7, label: "20 - 24"}
      - {key: age_25_29, code: 8, label: "25 - 29"}
      - {key: age_30_34, code: 9, label: "30 - 34"}
      - {key: age_35_39, code: 10, label: "35 - 39"}
      - {key: age_40_44, code: 11, label: "40 - 44"}
      - {key: age_45_49, code: 12, label: "45 - 49"}
      - {key: age_50_54, code: 13, label: "50 - 54"}
      - {key: age_55_59, code: 14, label: "55 - 59"}
      - {key: age_60_64, code: 15, label: "60 - 64"}
      - {key: age_65_69, code: 16, label: "65 - 69"}
      - {key: age_70_74, code: 17, label: "70 - 74"}
      - {key: age_75_79, code: 18, label: "75 - 79"}
      - {key: age_80_84, code: 19, label: "80 - 84"}
      - {key: age_85_plus, code: 20, label: "85 and over"}
  household_size:
    code: UV406
    title: Household size
    total_label: All occupied household spaces
    zero: "-"
    slack: 20
    categories:
      - {key: one_person, code: 1, label: "One person"}
      - {key: several_people, code: 2, label: "Two people"}
      - {key: several_people, code: 3, label: "Three people"}
      - {key: several_people, code: 4, label: "Four people"}
      - {key: several_people, code: 5, label: "Five people"}
      - {key: several_people, code: 6, label: "Six people"}
      - {key: several_people, code: 7, label: "Seven people"}
      - {key: several_people, code: 8, label: "Eight or more people"}
  accommodation:
    code: UV402
    title: Accommodation type
    total_label: All occupied households
    zero: "-"
    slack: 20
    categories:
      - {key: detached, code: 1, label: "Detached"}
      - {key: other_homes, code: 2, label: "Semi-detached"}
      - {key: other_homes, code: 3, label: "Terraced (including end-terrace)"}
      - {key: flats, code: 4, label: "Purpose-built block of flats or tenement"}
      - {key: other_homes, code: 5, label: "Part of a converted or shared house (including bed-sits)"}
      - {key: other_homes, code: 6, label: "In a commercial building"}
      - {key: other_homes, code: 7, label: "Caravan or other mobile or temporary structure"}
  cars:
    code: UV405
    title: Car or van availability
    total_label: All occupied households
    zero: "-"
    slack: 20
    categories:
      - {key: no_car, code: 1, label: "No cars or vans"}
      - {key: one_car, code: 2, label: "One car or van"}
      - {key: two_or_more_cars, code: 3, label: "Two cars or vans"}
      - {key: two_or_more_cars, code: 4, label: "Three cars or vans"}
      - {key: two_or_more_cars, code: 5, label: "Four or more cars or vans"}

# The links are in our own words, and we saw them only at second hand.
curriculum:
  name: Curriculum for Excellence
  stages:
    ages-8-to-11:
      name: P5 to P7, second level
      computing: core programming ideas, and making and evaluating solutions (TCH 2-14a, 2-15a)
      maths: collecting, showing and judging data (MNU 2-20a, 2-20b, MTH 2-21a)
    ages-11-to-15:
      name: S1 to S3, third and fourth levels
      computing: information processes, models and comparing algorithms (TCH 3-13a, 3-13b, 4-13a, 4-13b); data structures and a textual language (TCH 3-14a, 4-14a)
      maths: misleading information, samples, bias and displays (MNU 3-20a, MTH 3-20b, 3-21a)
    ages-15-and-up:
      name: senior phase
      computing: NPA Data Science (Data Science, Data Citizenship and Machine Learning)
      maths: Higher Applications of Mathematics (evaluating models; correlation and regression)
