"""The API for the library of packs."""

from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue

from ._context import MEGABYTE, sent, table

routes = Blueprint("api_packs", __name__)

LARGEST_PACK = 2 * MEGABYTE


@routes.get("/packs")
def packs() -> ResponseReturnValue:
    return {"packs": table().packs.listing(request.args.get("game"))}


@routes.post("/packs")
def add() -> ResponseReturnValue:
    return table().packs.add(sent(LARGEST_PACK)).document(), 201


@routes.get("/packs/<pack_id>")
def pack(pack_id: str) -> ResponseReturnValue:
    return table().packs.get(pack_id).document()


@routes.post("/packs/<pack_id>/save")
def save(pack_id: str) -> ResponseReturnValue:
    return table().packs.save(pack_id, sent(LARGEST_PACK)).document()


@routes.post("/packs/<pack_id>/copy")
def copy(pack_id: str) -> ResponseReturnValue:
    return table().packs.copy(pack_id).document(), 201


@routes.post("/packs/<pack_id>/delete")
def delete(pack_id: str) -> ResponseReturnValue:
    table().packs.remove(pack_id)
    return packs()


@routes.get("/packs/<pack_id>/export")
def export(pack_id: str) -> ResponseReturnValue:
    owned = table().packs.get(pack_id)
    disposition = f'attachment; filename="{owned.game.id}-pack-{owned.id}.json"'
    return Response(owned.file(), mimetype="application/json", headers={"Content-Disposition": disposition})


@routes.get("/shelf/<kind>/pack-schema")
def schema(kind: str) -> ResponseReturnValue:
    return table().shelf.pack_schema(kind)
