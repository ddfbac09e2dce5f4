# The 2011 age bands, regrouped to the districts and headers of 2021. Nomis has no such dataset: give it with --from.
extends: census-2021
name: Census 2011
year: 2011
caution: ""
projects: [halifax]
tables:
  age: {code: "", dataset: "", page: ""}
