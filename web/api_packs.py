"""The API for the library of packs."""

from typing import Annotated, Any

from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue
from msgspec import Meta

from companion.table import Model, Owned, disputes

from .context import MEGABYTE, asked, sent, table, upload

routes = Blueprint("api_packs", __name__)

LARGEST_PACK = 2 * MEGABYTE


class _Beginning(Model, frozen=True):
    game: Annotated[str, Meta(max_length=64)]


class _Saving(Model, frozen=True):
    version: int
    pack: dict[str, Any]


class _Merging(Model, frozen=True):
    base: dict[str, Any]
    draft: dict[str, Any]


class _Answer(Model, frozen=True):
    take_other: bool


@routes.get("/packs")
def packs() -> ResponseReturnValue:
    return {"packs": table().packs.listing(request.args.get("game"))}


@routes.post("/packs")
def add() -> ResponseReturnValue:
    return shaped(table().packs.add(sent(LARGEST_PACK))), 201


@routes.post("/packs/new")
def begin() -> ResponseReturnValue:
    return shaped(table().packs.begin(asked(_Beginning).game)), 201


@routes.get("/packs/<pack_id>")
def pack(pack_id: str) -> ResponseReturnValue:
    return shaped(table().packs.get(pack_id))


@routes.post("/packs/<pack_id>/save")
def save(pack_id: str) -> ResponseReturnValue:
    saving = asked(_Saving, LARGEST_PACK)
    return shaped(table().packs.save(pack_id, saving.version, saving.pack))


@routes.post("/packs/<pack_id>/merge")
def merge(pack_id: str) -> ResponseReturnValue:
    merging = asked(_Merging, 3 * LARGEST_PACK)
    return shaped(table().merging.save(pack_id, merging.base, merging.draft))


@routes.post("/packs/<pack_id>/clashes/<clash_id>")
def answer(pack_id: str, clash_id: str) -> ResponseReturnValue:
    return shaped(table().merging.answer(pack_id, clash_id, asked(_Answer).take_other))


@routes.get("/packs/<pack_id>/versions")
def versions(pack_id: str) -> ResponseReturnValue:
    return {"versions": table().packs.versions(table().packs.get(pack_id).id)}


@routes.get("/packs/<pack_id>/versions/<int:version>")
def earlier(pack_id: str, version: int) -> ResponseReturnValue:
    return shaped(table().packs.at(pack_id, version))


@routes.post("/packs/<pack_id>/versions/<int:version>/restore")
def go_back(pack_id: str, version: int) -> ResponseReturnValue:
    return shaped(table().packs.go_back_to(pack_id, version))


@routes.post("/packs/<pack_id>/copy")
def copy(pack_id: str) -> ResponseReturnValue:
    return shaped(table().packs.copy(pack_id)), 201


@routes.post("/packs/<pack_id>/delete")
def delete(pack_id: str) -> ResponseReturnValue:
    table().packs.remove(pack_id)
    return packs()


@routes.post("/packs/<pack_id>/bring-back")
def bring_back(pack_id: str) -> ResponseReturnValue:
    return shaped(table().packs.bring_back(pack_id))


@routes.get("/packs/<pack_id>/export")
def export(pack_id: str) -> ResponseReturnValue:
    owned = table().packs.get(pack_id)
    disposition = f'attachment; filename="{owned.game.id}-pack-{owned.id}.json"'
    return Response(owned.file(), mimetype="application/json", headers={"Content-Disposition": disposition})


@routes.post("/pictures")
def add_picture() -> ResponseReturnValue:
    return {"id": table().pictures.add(upload(MEGABYTE))}, 201


@routes.get("/pictures/<picture_id>")
def picture(picture_id: str) -> ResponseReturnValue:
    for_ever = {"Cache-Control": "private, max-age=31536000, immutable"}
    return Response(table().pictures.get(picture_id), mimetype="image/jpeg", headers=for_ever)


@routes.get("/shelf/<kind>/pack-schema")
def schema(kind: str) -> ResponseReturnValue:
    return table().shelf.pack_schema(kind)


def shaped(owned: Owned) -> dict[str, Any]:
    return {
        "id": owned.id,
        "game": owned.game.id,
        "version": owned.version,
        "read_only": owned.read_only,
        "pack": owned.document(),
        "warnings": owned.game.check_pack(owned.pack),
        "draft": owned.draft,
        "clashes": disputes(owned),
    }
