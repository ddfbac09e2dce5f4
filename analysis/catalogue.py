"""The projects, in the order in which the site shows them."""

import importlib
import pkgutil
from collections.abc import Sequence
from functools import cache

import analysis.projects
from analysis.errors import ClassroomError
from analysis.presentation.reports import project_words
from analysis.project import Project


@cache
def all_projects() -> dict[str, Project]:
    """Every package under analysis/projects is one."""
    packages = [module.name for module in pkgutil.iter_modules(analysis.projects.__path__) if module.ispkg]
    projects = [importlib.import_module(f"analysis.projects.{name}").PROJECT for name in packages]
    return {project.slug: project for project in sorted(projects, key=lambda each: project_words(each.slug).order)}


def chosen_projects(typed: Sequence[str]) -> list[Project]:
    """The projects named, or all of them."""
    slugs = ["-".join(name.lower().replace("_", " ").split()) for name in typed]
    for slug in slugs:
        if slug not in all_projects():
            raise ClassroomError(f'There is no project "{slug}". Choose from {", ".join(all_projects())}.')
    return [project for slug, project in all_projects().items() if slug in slugs or not slugs]
