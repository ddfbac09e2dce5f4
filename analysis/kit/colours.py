"""For charts and pictures. The first two stay distinct in grey. Dashes, hatching and marker shapes back them up."""

NAVY, ORANGE, PALE, GREY, GRID, INK = "#12436D", "#F46A25", "#C9D6E2", "#5A6672", "#B5BDC5", "#1B2733"
