"""ONS's three models, run from its inputs and held against its outputs."""

from functools import partial

import pandas as pd
from sklearn.metrics import adjusted_rand_score

from analysis.base.parallel import each
from analysis.census.geography import is_county
from analysis.kit.tables import conclusions, one_row
from analysis.projects.similar_places import clustering, method, neighbours
from analysis.projects.similar_places.scaling import standardised
from analysis.projects.similar_places.variables import MODELS, VARIABLES, YOUNG

ONS_CLUSTERS = 4
# Below this, a silhouette is usually read as showing no substantial structure (Kaufman and Rousseeuw).
WEAK_SILHOUETTE = 0.25


def run(frames: dict[str, pd.DataFrame]) -> dict[str, pd.DataFrame]:
    by_model = dict(zip(MODELS, each(partial(_one_model, frames), list(MODELS), "Clustering"), strict=True))
    tables = {
        name: pd.concat({model: parts[name] for model, parts in by_model.items()}, names=["model"]).reset_index("model")
        for name in by_model["global"]
    }
    names, scores, agreement = frames["names"], tables["scores"], tables["agreement"]
    tables["areas"] = names.assign(
        is_county=is_county(names.index),
        missing=(frames["indicators"].isna() & ~frames["suppressed"]).sum(axis="columns"),
        suppressed=frames["suppressed"].sum(axis="columns"),
    ).reset_index()
    tables["variables"] = pd.DataFrame(VARIABLES).join(frames["periods"], on="key").rename(columns={"key": "variable"})
    tables["variables"]["is_young"] = tables["variables"]["variable"].isin(YOUNG)
    tables["young_neighbours"] = neighbours.explained(frames["indicators"][YOUNG], dict(frames["counties"]["county"]))
    tables["conclusions"] = conclusions(
        clusters_match_ons=(agreement["ari"] >= 0.95).all(),
        neighbours_match_ons=(agreement["top20_overlap"] >= 99.5).all(),
        clusters_are_weak=(agreement["silhouette"] < WEAK_SILHOUETTE).all(),
        unscaled_matches_ons=((agreement["unscaled_silhouette"] - agreement["ons_silhouette"]).abs() < 0.01).all(),
        four_clusters_best=(scores["k"] == ONS_CLUSTERS).all(),
        neighbours_share_clusters=(agreement["same_cluster"] > 50).all(),
    )
    return tables


def _one_model(frames: dict[str, pd.DataFrame], model: str) -> dict[str, pd.DataFrame]:
    ours = method.run(frames["indicators"][MODELS[model]], frames["suppressed"], dict(frames["counties"]["county"]))
    return ours | _against_ons(model, ours, frames)


def _against_ons(model: str, ours: dict[str, pd.DataFrame], frames: dict[str, pd.DataFrame]) -> dict[str, pd.DataFrame]:
    clipped = clustering.clusterable(frames["indicators"][MODELS[model]], frames["suppressed"])
    points, lists = standardised(clipped), ours["neighbours"]
    labels = ours["clusters"].set_index("code")["cluster"]
    if labels.nunique() != ONS_CLUSTERS:
        labels = clustering.clusters(points, ONS_CLUSTERS, clustering.FINAL_STARTS)
    theirs = frames["ons_clusters"][model].loc[labels.index]
    their_lists = frames["ons_neighbours"][frames["ons_neighbours"]["model"] == model]
    variance = 100 * clipped.var() / clipped.var().sum()
    crossed = pd.DataFrame({"cluster": labels, "ons_cluster": theirs}).value_counts().sort_index()
    return {
        "cluster_agreement": crossed.rename("areas").reset_index(),
        "agreement": one_row(
            k=ONS_CLUSTERS,
            ari=adjusted_rand_score(theirs, labels),
            top20_overlap=100 * neighbours.listed_in(their_lists, lists).mean(),
            silhouette=clustering.silhouette(points, labels),
            unscaled_silhouette=clustering.silhouette(
                clipped, clustering.clusters(clipped, ONS_CLUSTERS, clustering.SEARCH_STARTS)
            ),
            ons_silhouette=frames["ons_silhouettes"][model].iloc[0],
            same_cluster=neighbours.same_cluster_share(lists, labels),
            loudest=variance.idxmax(),
            loudest_share=variance.max(),
        ),
    }
