"""A dataset's description for Zenodo, for DataCite 4.5, in the Citation File Format 1.2, and for Frictionless."""

import html
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import yaml

from analysis.export.metadata import DatasetMetadata
from analysis.export.publisher import LICENCES, Creator, licence_url
from analysis.importers.source import ImportSource
from ledgers.calls import Json

PACKAGE, ZENODO = "datapackage.json", ".zenodo.json"
_ZENODO_PREFIXES = ("10.5281/", "10.5072/")
_MEDIA = {
    "jsonl": "application/jsonl",
    "csv": "text/csv",
    "parquet": "application/vnd.apache.parquet",
    "json": "application/json",
    "html": "text/html",
}
_DIALECT = {"csv": {"delimiter": ",", "quoteChar": '"', "doubleQuote": True, "skipInitialSpace": False}}


def zenodo(label: DatasetMetadata) -> Json:
    doi = label.imprint.doi
    return _given(
        upload_type="dataset",
        title=label.title,
        description="".join(f"<p>{html.escape(paragraph)}</p>" for paragraph in label.abstract),
        creators=[_given(**creator._asdict()) for creator in label.imprint.creators],
        contributors=[{"name": source.creator, "type": "DataCollector"} for source in label.sources],
        access_right="open",
        license=label.licence,
        keywords=label.keywords,
        publication_date=label.imprint.date and label.imprint.date.isoformat(),
        # This field is for a DOI from elsewhere. One that Zenodo reserved already belongs to the draft.
        doi=None if doi and doi.startswith(_ZENODO_PREFIXES) else doi,
        related_identifiers=[
            {"identifier": source.doi or source.url, "relation": "isDerivedFrom", "resource_type": "dataset"}
            for source in label.sources
        ],
    )


def datacite(label: DatasetMetadata) -> Json:
    dates = {"Created": label.created, "Issued": label.imprint.date}
    return _given(
        doi=label.imprint.doi,
        types={"resourceTypeGeneral": "Dataset", "resourceType": "Simulation log"},
        titles=[{"title": label.title}],
        creators=list(map(_for_datacite, label.imprint.creators)),
        contributors=[{"name": source.creator, "contributorType": "DataCollector"} for source in label.sources],
        publisher={"name": "Zenodo"},
        publicationYear=str(label.year),
        dates=[{"date": date.isoformat(), "dateType": sort} for sort, date in dates.items() if date],
        subjects=[{"subject": keyword} for keyword in label.keywords],
        descriptions=[{"description": " ".join(label.abstract), "descriptionType": "Abstract"}],
        formats=[_MEDIA[each] for each in ("jsonl", "csv", "parquet")],
        rightsList=[
            {
                "rights": LICENCES[label.licence],
                "rightsUri": licence_url(label.licence),
                "rightsIdentifier": label.licence,
                "rightsIdentifierScheme": "SPDX",
            }
        ],
        relatedIdentifiers=[
            {
                "relatedIdentifier": source.doi or source.url,
                "relatedIdentifierType": "DOI" if source.doi else "URL",
                "relationType": "IsDerivedFrom",
            }
            for source in label.sources
        ],
        schemaVersion="http://datacite.org/schema/kernel-4",
    )


def citation(label: DatasetMetadata) -> str:
    software = {"type": "software", "title": "Folkmoot", "authors": [{"name": "The Folkmoot authors"}]}
    fields = _given(
        cff_version="1.2.0",
        message="If you use this dataset, please cite it" + (", and its source." if label.sources else "."),
        type="dataset",
        title=label.title,
        authors=list(map(_for_citation, label.imprint.creators)),
        doi=label.imprint.doi,
        date_released=label.imprint.date and label.imprint.date.isoformat(),
        license=label.licence,
        keywords=label.keywords,
        abstract=" ".join(label.abstract),
        references=[*map(_reference, label.sources), software | {"version": label.manifest.exported_by}],
    )
    return yaml.safe_dump(_hyphenated(fields), allow_unicode=True, sort_keys=False, width=110)


def package(label: DatasetMetadata, others: dict[str, str], measure: Callable[[str], Json]) -> Json:
    """`others` describes the files that are no tables, and `measure` gives a file's `bytes` and `hash`."""
    people = [
        _given(title=creator.name, role="author", path=creator.orcid_url, organization=creator.affiliation)
        for creator in label.imprint.creators
    ]
    return _given(
        name=re.sub(r"[^a-z0-9]+", "-", label.title.lower())[:80].strip("-") or "folkmoot-dataset",
        id=label.imprint.doi and f"https://doi.org/{label.imprint.doi}",
        title=label.title,
        description="\n\n".join(label.abstract),
        keywords=label.keywords,
        licenses=[{"name": label.licence, "title": LICENCES[label.licence], "path": licence_url(label.licence)}],
        contributors=people,
        sources=[{"title": source.credit, "path": source.url} for source in label.sources],
        resources=[each | measure(each["path"]) for each in _resources(label, others.items())],
    )


def _resources(label: DatasetMetadata, others: Iterable[tuple[str, str]]) -> Iterator[Json]:
    """Only the CSV is typed as a table, since Frictionless needs further packages to read the other two."""
    for sheet, _ in label.sheets:
        schema = {"fields": [field._asdict() for field in sheet.fields]}
        table = {"name": sheet.name, "type": "table", "encoding": "utf-8", "dialect": _DIALECT, "schema": schema}
        yield _resource(sheet.file("csv"), sheet.description) | table
        for suffix in sheet.formats:
            if suffix != "csv":
                yield _resource(sheet.file(suffix), f"The rows of {sheet.file('csv')}.")
    yield from (_resource(name, about) for name, about in others)


def _resource(name: str, about: str) -> Json:
    suffix = name.rpartition(".")[2]
    named = {"name": name.replace(".", "-"), "type": "file", "path": name}
    return named | {"description": about, "format": suffix, "mediatype": _MEDIA[suffix]}


def _for_datacite(creator: Creator) -> Json:
    family, given = creator.family_and_given or (None, None)
    orcid = {"nameIdentifier": creator.orcid_url, "nameIdentifierScheme": "ORCID", "schemeUri": "https://orcid.org"}
    return _given(
        name=creator.name,
        nameType=family and "Personal",
        familyName=given and family,
        givenName=given,
        nameIdentifiers=creator.orcid and [orcid],
        affiliation=creator.affiliation and [{"name": creator.affiliation}],
    )


def _for_citation(creator: Creator) -> Json:
    if creator.family_and_given is None:
        return {"name": creator.name}
    family, given = creator.family_and_given
    named = _given(family_names=family, given_names=given, orcid=creator.orcid_url, affiliation=creator.affiliation)
    return _hyphenated(named)


def _reference(source: ImportSource) -> Json:
    known = source.model_dump(include={"title", "year", "doi", "url"})
    return _given(type="data", **known, authors=[{"name": source.creator}], license=source.licence)


def _given(**fields: Any) -> Json:
    return {key: value for key, value in fields.items() if value}


def _hyphenated(fields: Json) -> Json:
    return {key.replace("_", "-"): value for key, value in fields.items()}
