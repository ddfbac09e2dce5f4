"""Steps 3 to 7 on one set of variables, ONS's or an analyst's."""

from collections.abc import Mapping

import pandas as pd

from analysis.kit.tables import one_row, row_of
from analysis.projects.similar_places import clustering, neighbours
from analysis.projects.similar_places.scaling import standardised
from analysis.projects.similar_places.screening import screen


def run(values: pd.DataFrame, suppressed: pd.DataFrame, counties: Mapping[str, str]) -> dict[str, pd.DataFrame]:
    clipped = clustering.clusterable(values, suppressed)
    points = standardised(clipped)
    silhouettes = clustering.silhouettes(points)
    k = row_of(silhouettes, is_chosen=True)["k"]
    labels = clustering.clusters(points, k, clustering.FINAL_STARTS)
    lists, everywhere = neighbours.explained(values, counties), neighbours.points_of(values)
    manhattan = neighbours.nearest(everywhere, counties, power=1)
    histogram = neighbours.histogram(everywhere)
    return screen(clipped) | {
        "silhouettes": silhouettes,
        "clusters": labels.rename("cluster").rename_axis("code").reset_index(),
        "profiles": clustering.profiles(points, labels),
        "neighbours": lists,
        "histogram": histogram,
        "scores": one_row(
            variables=values.shape[1],
            clustered=len(points),
            k=k,
            silhouette=clustering.silhouette(points, labels),
            threshold=row_of(histogram, is_threshold=True)["distance"],
            beyond_threshold=100 * lists["is_beyond_threshold"].mean(),
            same_cluster=neighbours.same_cluster_share(lists, labels),
            manhattan_same_cluster=neighbours.same_cluster_share(manhattan, labels),
            manhattan_overlap=100 * neighbours.listed_in(lists, manhattan).mean(),
        ),
    }
