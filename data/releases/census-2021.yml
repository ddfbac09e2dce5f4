# The format is described in docs/formats.md.
name: Census 2021
year: 2021
nations: [England, Wales]
caution: The count was taken in March 2021, in the middle of a pandemic, when many people were not living where they usually do.

geography_types: {districts: TYPE424, older districts: TYPE154, output areas: TYPE150}

# For the whole country: one zip for each table on Nomis's host, and the lookup that sorts its output areas into districts.
bulk_path: /output/census/{year}/census{year}-{code}.zip
area_lookup:
  title: The lookup from output areas to districts
  name: OA21_LSOA21_MSOA21_LAD22_EW_LU.csv
  sha256: ""
  addresses:
    - https://open-geography-portalx-ons.hub.arcgis.com/api/download/v1/items/b9ca90c10aaa4b8d9791e9859a38ca67/csv?layers=0

regions:
  - {key: north_east, name: North East, code: E12000001, parent: 2013265921}
  - {key: north_west, name: North West, code: E12000002, parent: 2013265922}
  - {key: yorkshire, name: Yorkshire and The Humber, code: E12000003, parent: 2013265923}
  - {key: east_midlands, name: East Midlands, code: E12000004, parent: 2013265924}
  - {key: west_midlands, name: West Midlands, code: E12000005, parent: 2013265925}
  - {key: east, name: East of England, code: E12000006, parent: 2013265926}
  - {key: london, name: London, code: E12000007, parent: 2013265927}
  - {key: south_east, name: South East, code: E12000008, parent: 2013265928}
  - {key: south_west, name: South West, code: E12000009, parent: 2013265929}
  - {key: wales, name: Wales, code: W92000004, parent: 2013265930}

# Districts made in April 2023. Counts and output areas are filed under their predecessors.
merged:
  E06000063: [E07000026, E07000028, E07000029]
  E06000064: [E07000027, E07000030, E07000031]
  E06000065: [E07000163, E07000164, E07000165, E07000166, E07000167, E07000168, E07000169]
  E06000066: [E07000187, E07000188, E07000189, E07000246]

# Codes issued after the census, which still uses the old ones.
later_codes: {E08000038: E08000016, E08000039: E08000019}

tables:
  age:
    code: TS007A
    title: Age by five-year age bands
    page: https://www.nomisweb.co.uk/datasets/c2021ts007a
    dataset: NM_2020_1
    dimension: c2021_age_19
    categories:
      - {key: age_0_4, code: 1, label: Aged 4 years and under}
      - {key: age_5_9, code: 2, label: Aged 5 to 9 years}
      - {key: age_10_14, code: 3, label: Aged 10 to 14 years}
      - {key: age_15_19, code: 4, label: Aged 15 to 19 years}
      - {key: age_20_24, code: 5, label: Aged 20 to 24 years}
      - {key: age_25_29, code: 6, label: Aged 25 to 29 years}
      - {key: age_30_34, code: 7, label: Aged 30 to 34 years}
      - {key: age_35_39, code: 8, label: Aged 35 to 39 years}
      - {key: age_40_44, code: 9, label: Aged 40 to 44 years}
      - {key: age_45_49, code: 10, label: Aged 45 to 49 years}
      - {key: age_50_54, code: 11, label: Aged 50 to 54 years}
      - {key: age_55_59, code: 12, label: Aged 55 to 59 years}
      - {key: age_60_64, code: 13, label: Aged 60 to 64 years}
      - {key: age_65_69, code: 14, label: Aged 65 to 69 years}
      - {key: age_70_74, code: 15, label: Aged 70 to 74 years}
      - {key: age_75_79, code: 16, label: Aged 75 to 79 years}
      - {key: age_80_84, code: 17, label: Aged 80 to 84 years}
      - {key: age_85_plus, code: 18, label: Aged 85 years and over}
  density:
    code: TS006
    title: Population density
    page: https://www.nomisweb.co.uk/datasets/c2021ts006
    dataset: NM_2026_1
    dimension: cell
    is_rate: true
    categories:
      - {key: density, code: 0, label: Usual residents per square kilometre, also: [Persons per square kilometre]}
  household_size:
    code: TS017
    title: Household size
    page: https://www.nomisweb.co.uk/datasets/c2021ts017
    dataset: NM_2037_1
    dimension: c2021_hhsize_10
    categories:
      - {key: no_people, code: 1, label: 0 people in household}
      - {key: one_person, code: 2, label: 1 person in household}
      - {key: several_people, code: 3, label: 2 people in household}
      - {key: several_people, code: 4, label: 3 people in household}
      - {key: several_people, code: 5, label: 4 people in household}
      - {key: several_people, code: 6, label: 5 people in household}
      - {key: several_people, code: 7, label: 6 people in household}
      - {key: several_people, code: 8, label: 7 people in household}
      - {key: several_people, code: 9, label: 8 or more people in household}
  accommodation:
    code: TS044
    title: Accommodation type
    page: https://www.nomisweb.co.uk/datasets/c2021ts044
    dataset: NM_2062_1
    dimension: c2021_acctype_9
    categories:
      - {key: detached, code: 1, label: Detached}
      - {key: other_homes, code: 2, label: Semi-detached}
      - {key: other_homes, code: 3, label: Terraced}
      - {key: flats, code: 4, label: In a purpose-built block of flats or tenement}
      - {key: other_homes, code: 5, label: "Part of a converted or shared house, including bedsits"}
      - {key: other_homes, code: 6, label: "Part of another converted building, for example, former school, church or warehouse"}
      - {key: other_homes, code: 7, label: "In a commercial building, for example, in an office building, hotel or over a shop"}
      - {key: other_homes, code: 8, label: A caravan or other mobile or temporary structure}
  cars:
    code: TS045
    title: Car or van availability
    page: https://www.nomisweb.co.uk/datasets/c2021ts045
    dataset: NM_2063_1
    dimension: c2021_cars_5
    categories:
      - {key: no_car, code: 1, label: No cars or vans in household}
      - {key: one_car, code: 2, label: 1 car or van in household}
      - {key: two_or_more_cars, code: 3, label: 2 cars or vans in household}
      - {key: two_or_more_cars, code: 4, label: 3 or more cars or vans in household}
