# ONS's newer lists. We lack their inputs, so they are shown as ONS's own and no project is run on them.
name: ONS statistical nearest neighbours, March 2026
year: 2026
projects: []

files:
  global:
    title: ONS's global nearest neighbours, March 2026
    page: https://github.com/ONSdigital/explore-local-statistics-app
    sha256: 563c3c864dcfe42b7b080cb4d45e58988030492d84643f12e740eae58ce73a18
    addresses:
      - https://raw.githubusercontent.com/ONSdigital/explore-local-statistics-app/ca9faecc8cab26e33faff935b2b58a4fc10d6c0d/scripts/config/clusters/global-neighbours.csv
  economic:
    title: ONS's economic nearest neighbours, March 2026
    page: https://github.com/ONSdigital/explore-local-statistics-app
    sha256: bc7b43fc320a2096b691d3c9ffbaa0898a59a7802225a9374e5840ebb89c44d1
    addresses:
      - https://raw.githubusercontent.com/ONSdigital/explore-local-statistics-app/ca9faecc8cab26e33faff935b2b58a4fc10d6c0d/scripts/config/clusters/economic-neighbours.csv
  demographic:
    title: ONS's demographic nearest neighbours, March 2026
    page: https://github.com/ONSdigital/explore-local-statistics-app
    sha256: fbd4f50a5af34883f3a65960e13c238665fc8ee1570c18498e65133e6432922d
    addresses:
      - https://raw.githubusercontent.com/ONSdigital/explore-local-statistics-app/ca9faecc8cab26e33faff935b2b58a4fc10d6c0d/scripts/config/clusters/demographic-neighbours.csv
