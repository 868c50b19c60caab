from typing import Any

from django.contrib.auth.decorators import login_required
from django.forms import BoundField, ChoiceField
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import render

from accounts.errors import valid
from accounts.viewers import Viewer
from histories import exports, hands, logs, reproduction, scenes, search, statistics
from histories.forms import SelectionForm
from histories.frames import spelled
from histories.hands import StoredHand
from jobs import paging
from submissions.downloads import download
from submissions.views import own_player


def hand_list(request: HttpRequest) -> HttpResponse:
    viewer = Viewer(request.user)
    form = SelectionForm(viewer, request.GET)
    context: dict[str, Any] = {"form": form, "formats": exports.FORMATS, "page_size": paging.PAGE_SIZE}
    if valid := form.is_valid():
        found = search.page(form.selection, form.cursor)
        context |= {"rows": [_row(hit, viewer) for hit in found.hits], "more": found.more, "selection": form.selection}
        context["chosen"] = [_describe(field, form.cleaned_data[field.name]) for field in form if _is_filter(field)]
    form.list_choices()
    return render(request, "histories/hands.html", context, status=200 if valid else 400)


def _is_filter(field: BoundField) -> bool:
    return bool(field.value()) and field.name != "before"


def _describe(field: BoundField, value: object) -> str:
    if isinstance(field.field, ChoiceField) and isinstance(value, str):
        value = dict(field.field.choices)[value]  # type: ignore[arg-type]
    return str(field.label if value is True else f"{field.label} {value}")


def _row(hit: search.Hit, viewer: Viewer) -> dict[str, Any]:
    hand, me = hit
    replay = hand.replay
    winners = dict.fromkeys(hand.block.names[player] for player, _, _ in replay.awards)
    row = {"hand": hand, "board": spelled(replay.board), "pot": replay.pot, "winners": winners}
    if me is not None:
        row |= {"net": replay.net[me], "cards": spelled(replay.holes[me]) if me in hand.visible_to(viewer) else None}
    return row


def stored_hand(viewer: Viewer, game_id: int, number: int) -> StoredHand:
    if not (hand := hands.find(game_id, number)) or (hand.block.game.hidden and not viewer.is_admin):
        raise Http404
    return hand


def hand_page(request: HttpRequest, game_id: int, number: int) -> HttpResponse:
    hand = stored_hand(viewer := Viewer(request.user), game_id, number)
    scene, record = scenes.of_hand(hand, viewer), hand.record
    printed, faults = logs.of_hand(hand, viewer), dict(record.faults)
    transcript = [
        {"index": index, "frame": frame}
        | (
            {}
            if (move := frame.get("move")) is None
            else _decision(record.micros[move], faults.get(move), printed[move])
        )
        for index, frame in enumerate(scene["frames"])
        if frame["text"]
    ]
    context = {
        "hand": hand,
        "scene": scene,
        "seats": zip(scene["players"], record.stacks, hand.replay.net, hand.block.sittings, strict=True),
        "own": [player.pk for player in hand.block.players if viewer.is_insider(player.owner_id)],
        "transcript": transcript,
        "between_decisions": printed[-1],
    }
    return render(request, "histories/hand.html", context)


def _decision(micros: int, fault: str | None, printed: list[str]) -> dict[str, Any]:
    return {"milliseconds": micros / 1000, "fault": fault, "printed": printed}


def hand_scene(request: HttpRequest, game_id: int, number: int) -> HttpResponse:
    return JsonResponse(scenes.of_hand(stored_hand(viewer := Viewer(request.user), game_id, number), viewer))


def hand_text(request: HttpRequest, game_id: int, number: int) -> HttpResponse:
    text = exports.pokerstars.write(stored_hand(viewer := Viewer(request.user), game_id, number), viewer, 1)
    return HttpResponse(text, content_type="text/plain; charset=utf-8")


@login_required
def hand_recording(request: HttpRequest, game_id: int, number: int, player_id: int) -> HttpResponse:
    viewer = Viewer(request.user)
    hand, player = stored_hand(viewer, game_id, number), own_player(viewer, player_id)
    if player not in hand.block.players:
        raise Http404
    move = int(text) if (text := request.GET.get("move", "")[:6]).isdecimal() else None
    content = reproduction.recording(hand, hand.block.players.index(player), move)
    return download(content, f"{player.name}-hand-{number}.jsonl")


def export(request: HttpRequest, ending: str) -> HttpResponseBase:
    if ending not in exports.FORMATS:
        raise Http404
    form = valid(SelectionForm(Viewer(request.user), request.GET))
    return exports.response(request, ending, [form.selection], form.viewer)


@login_required
def player_log(request: HttpRequest, player_id: int) -> HttpResponse:
    player = own_player(Viewer(request.user), player_id)
    page = paging.newest_first(logs.printouts(player=player), request.GET.get("before"), size=20)
    context = {"player": player, "insider": True, "causes": logs.causes(player), "page": page}
    return render(request, "histories/log.html", context | {"lines": logs.lines(page.rows)})


def leaderboard(request: HttpRequest) -> HttpResponse:
    period = chosen if (chosen := request.GET.get("period", "")) in statistics.PERIODS else "week"
    context = {"period": period, "periods": statistics.PERIODS, "board": statistics.leaderboard(period)}
    return render(request, "histories/leaderboard.html", context | {"enough": statistics.RANKED_FROM_HANDS})
