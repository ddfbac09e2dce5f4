from analysis.kit.project import YOUNGEST
from analysis.kit.tables import row_of


def teach(frames, tables, place):
    return {}


def claims(tables):
    return {YOUNGEST: {"the number is not thirteen": row_of(tables["summary"])["no_car"] != 13}}


def learner_data(frames, tables):
    return {}
