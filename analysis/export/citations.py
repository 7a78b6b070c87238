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
    "xz": "application/x-xz",
    "csv": "text/csv",
    "parquet": "application/vnd.apache.parquet",
    "json": "application/json",
    "html": "text/html",
}
_DIALECT = {"csv": {"delimiter": ",", "quoteChar": '"', "doubleQuote": True, "skipInitialSpace": False}}


def zenodo(metadata: DatasetMetadata) -> Json:
    doi = metadata.publisher.doi
    return _without_empty(
        upload_type="dataset",
        title=metadata.title,
        description="".join(f"<p>{html.escape(paragraph)}</p>" for paragraph in metadata.abstract),
        creators=[_without_empty(**creator._asdict()) for creator in metadata.publisher.creators],
        contributors=[{"name": source.creator, "type": "DataCollector"} for source in metadata.sources],
        access_right="open",
        license=metadata.licence,
        keywords=metadata.keywords,
        publication_date=metadata.publisher.date and metadata.publisher.date.isoformat(),
        # This field is for a DOI from elsewhere. One that Zenodo reserved already belongs to the draft.
        doi=None if doi and doi.startswith(_ZENODO_PREFIXES) else doi,
        related_identifiers=[
            {"identifier": source.doi or source.url, "relation": "isDerivedFrom", "resource_type": "dataset"}
            for source in metadata.sources
        ],
    )


def datacite(metadata: DatasetMetadata) -> Json:
    dates = {"Created": metadata.created, "Issued": metadata.publisher.date}
    return _without_empty(
        doi=metadata.publisher.doi,
        types={"resourceTypeGeneral": "Dataset", "resourceType": "Simulation log"},
        titles=[{"title": metadata.title}],
        creators=list(map(_for_datacite, metadata.publisher.creators)),
        contributors=[{"name": source.creator, "contributorType": "DataCollector"} for source in metadata.sources],
        publisher={"name": "Zenodo"},
        publicationYear=str(metadata.year),
        dates=[{"date": date.isoformat(), "dateType": sort} for sort, date in dates.items() if date],
        subjects=[{"subject": keyword} for keyword in metadata.keywords],
        descriptions=[{"description": " ".join(metadata.abstract), "descriptionType": "Abstract"}],
        formats=[_MEDIA[each] for each in ("jsonl", "csv", "parquet")],
        rightsList=[
            {
                "rights": LICENCES[metadata.licence],
                "rightsUri": licence_url(metadata.licence),
                "rightsIdentifier": metadata.licence,
                "rightsIdentifierScheme": "SPDX",
            }
        ],
        relatedIdentifiers=[
            {
                "relatedIdentifier": source.doi or source.url,
                "relatedIdentifierType": "DOI" if source.doi else "URL",
                "relationType": "IsDerivedFrom",
            }
            for source in metadata.sources
        ],
        schemaVersion="http://datacite.org/schema/kernel-4",
    )


def citation(metadata: DatasetMetadata) -> str:
    software = {"type": "software", "title": "Folkmoot", "authors": [{"name": "The Folkmoot authors"}]}
    fields = _without_empty(
        cff_version="1.2.0",
        message="If you use this dataset, please cite it" + (", and its source." if metadata.sources else "."),
        type="dataset",
        title=metadata.title,
        authors=list(map(_for_citation, metadata.publisher.creators)),
        doi=metadata.publisher.doi,
        date_released=metadata.publisher.date and metadata.publisher.date.isoformat(),
        license=metadata.licence,
        keywords=metadata.keywords,
        abstract=" ".join(metadata.abstract),
        references=[*map(_reference, metadata.sources), software | {"version": metadata.manifest.exported_by}],
    )
    return yaml.safe_dump(_hyphenated(fields), allow_unicode=True, sort_keys=False, width=110)


def package(metadata: DatasetMetadata, others: dict[str, str], measure: Callable[[str], Json]) -> Json:
    """`others` describes the files that are no tables, and `measure` gives a file's `bytes` and `hash`."""
    people = [
        _without_empty(title=creator.name, role="author", path=creator.orcid_url, organization=creator.affiliation)
        for creator in metadata.publisher.creators
    ]
    return _without_empty(
        name=re.sub(r"[^a-z0-9]+", "-", metadata.title.lower())[:80].strip("-") or "folkmoot-dataset",
        id=metadata.publisher.doi and f"https://doi.org/{metadata.publisher.doi}",
        title=metadata.title,
        description="\n\n".join(metadata.abstract),
        keywords=metadata.keywords,
        licenses=[
            {"name": metadata.licence, "title": LICENCES[metadata.licence], "path": licence_url(metadata.licence)}
        ],
        contributors=people,
        sources=[{"title": source.credit, "path": source.url} for source in metadata.sources],
        resources=[each | measure(each["path"]) for each in _resources(metadata, others.items())],
    )


def _resources(metadata: DatasetMetadata, others: Iterable[tuple[str, str]]) -> Iterator[Json]:
    """Only the CSV is typed as a table, since Frictionless needs further packages to read the other two."""
    for spec, _ in metadata.sheets:
        schema = {"fields": [field._asdict() for field in spec.fields]}
        table = {"name": spec.name, "type": "table", "encoding": "utf-8", "dialect": _DIALECT, "schema": schema}
        first = spec.file("csv" if "csv" in spec.formats else None)
        yield _resource(first, spec.description) | (table if "csv" in spec.formats else {})
        for name in map(spec.file, spec.formats):
            if name != first:
                yield _resource(name, f"The rows of {first}.")
    yield from (_resource(name, about) for name, about in others)


def _resource(name: str, about: str) -> Json:
    suffix = name.rpartition(".")[2]
    named = {"name": name.replace(".", "-"), "type": "file", "path": name}
    return named | {"description": about, "format": suffix, "mediatype": _MEDIA[suffix]}


def _for_datacite(creator: Creator) -> Json:
    family, given = creator.family_and_given or (None, None)
    orcid = {"nameIdentifier": creator.orcid_url, "nameIdentifierScheme": "ORCID", "schemeUri": "https://orcid.org"}
    return _without_empty(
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
    named = _without_empty(
        family_names=family, given_names=given, orcid=creator.orcid_url, affiliation=creator.affiliation
    )
    return _hyphenated(named)


def _reference(source: ImportSource) -> Json:
    known = source.model_dump(include={"title", "year", "doi", "url"})
    return _without_empty(type="data", **known, authors=[{"name": source.creator}], license=source.licence)


def _without_empty(**fields: Any) -> Json:
    return {key: value for key, value in fields.items() if value}


def _hyphenated(fields: Json) -> Json:
    return {key.replace("_", "-"): value for key, value in fields.items()}
