## The method `ui.input`: one input, to a node or item that the hub has found. Inputs take turns.

const AccessButton := preload("../calls/access_button.gd")
const Aim := preload("aim.gd")
const Content := preload("../ui/content.gd")
const Entry := preload("entry.gd")
const Failure := preload("../calls/failure.gd")
const Geometry := preload("../ui/geometry.gd")
const Keyboard := preload("keyboard.gd")
const Listing := preload("../scene/listing.gd")
const Pointer := preload("pointer.gd")
const Refs := preload("../ui/refs.gd")
const Request := preload("../calls/request.gd")
const Screen := preload("../ui/screen.gd")
const Scrolling := preload("scrolling.gd")

const STILL_WITHIN := 0.5
const DRAG_MS := 100

var _screen: Screen
var _pointer: Pointer
## The call whose turn it is, its input, and where that went.
var _request: Request
var _input: Dictionary
var _reached: Dictionary


func _init(screen: Screen, button: AccessButton) -> void:
	_screen = screen
	_pointer = Pointer.new(button)


func deliver(request: Request) -> Variant:
	var failure := Screen.check_target(request.params.get("target", {}))
	if failure != null:
		return failure
	while _request != null or request.params.has("centre") and Engine.get_process_frames() <= _screen.last_seen_frame:
		await request.next_frame()
	if request.stop_reason:
		return Failure.new("cancelled", request.stop_reason)
	_request = request
	_input = request.params.get("input", {})
	_reached = {}
	var reply := {"reached": _reached} if request.params.get("wantReached") else {}
	var result_if_quit := reply.merged({"snapshot": _screen.closed()})
	# A press may itself quit the game. An input that is nothing without its later part withdraws this until it ends.
	request.result_if_quit = result_if_quit
	failure = await _deliver()
	request.result_if_quit = result_if_quit
	# Deferred calls and changes of scene happen at the end of a frame, and containers follow in the next.
	for _frame in 0 if failure != null else 2 if request.params.get("last") else 1:
		await request.next_frame()
	if _input.get("action") != "hover":
		_pointer.return_cursor()
	_request = null
	if request.stop_reason:
		return Failure.new("cancelled", "The input was stopped part of the way through. " + request.stop_reason)
	if failure != null:
		reply["notReady" if failure.is_not_ready else "error"] = failure.to_json()
	return reply.merged({"snapshot": _screen.snapshot(request)})


func _deliver() -> Failure:
	var action: String = _input.get("action", "")
	var subject: Object = null
	if _input.has("ref") or action not in ["key", "gesture", "navigate"]:
		subject = Refs.find(_input.get("ref", ""))
		var obstacle := _check(subject, action not in ["hover", "scroll"])
		if obstacle != null:
			return obstacle
	var handlers := {"click": _click, "hover": _aim, "drag": _drag, "gesture": _gesture, "scroll": _scroll}
	handlers.merge({"type": _type, "key": _key, "setValue": _set_value, "navigate": _navigate})
	if not handlers.has(action):
		return Failure.new("unsupported", "The Godot add-on does not know that input. Update addons/uihub.")
	return await handlers[action].call(subject)


func _check(subject: Object, must_be_enabled: bool) -> Failure:
	var obstacle := Aim.check_shown(_input.get("ref", ""))
	if obstacle == null and must_be_enabled:
		obstacle = Aim.check_enabled(subject)
	if obstacle == null and _request.params.has("centre"):
		if Geometry.rect_of(subject).get_center().distance_to(_point(_request.params.centre)) > STILL_WITHIN:
			return Aim.not_ready("not_interactable", "%s is still moving." % Refs.of(subject))
	return obstacle


## Brings the pointer to the subject, unless something else would get it.
func _aim(subject: Object, is_strict := false) -> Failure:
	var obstacle := Aim.check_unblocked(subject)
	if obstacle != null:
		return obstacle
	Scrolling.reveal(subject)
	var point: Variant = Aim.point_of(subject)
	if point is Failure:
		return point
	var ref := Refs.of(subject)
	var found := await _point_at(point)
	subject = Refs.find(ref)
	if subject == null:
		return Aim.not_ready("stale_ref", "%s went as the pointer reached it." % ref)
	var control := Scrolling.lineage(subject).filter(func(node: Node) -> bool: return node is BaseButton)
	if control and control[0].action_mode == BaseButton.ACTION_MODE_BUTTON_RELEASE:
		_request.result_if_quit = null
	_note(control[0] if control and subject is Node else subject, point)
	return Aim.check_hit(subject, found, point, is_strict)


func _point_at(point: Vector2) -> Node:
	var found := _pointer.move(point)
	if _pointer.needs_cursor_first():
		await _request.wait()
		found = _pointer.move(point)
	return found


func _click(subject: Object) -> Failure:
	var obstacle := await _aim(subject, true)
	if obstacle == null:
		await _pointer.stroke(_request, Vector2.ZERO, 0, false)
	return obstacle


func _type(subject: Object) -> Failure:
	if subject is OptionButton:
		return _set_plainly(subject, _input.get("text", ""))
	var field := Entry.field_of(subject)
	if field == null:
		return Aim.refuse(subject, "takes no text. Name a LineEdit or TextEdit.")
	_request.result_if_quit = null
	var obstacle := await _click(field)
	if obstacle != null or _request.stop_reason:
		return obstacle
	if not is_instance_valid(field) or not field.is_inside_tree():
		return Failure.new("not_interactable", "The field went when it was clicked, so nothing was typed.")
	var failure := Entry.type(field, _input.get("text", ""), _input.get("clear", false))
	if failure == null and is_instance_valid(subject) and subject is SpinBox:
		subject.apply()
	return failure


func _set_value(subject: Object) -> Failure:
	var value: Variant = _input.get("value")
	if subject is LineEdit or subject is TextEdit:
		_input = {"text": "" if value == null else str(value), "clear": true}
		return await _type(subject)
	if subject is not BaseButton or Content.value_of(subject) is not bool:
		return _set_plainly(subject, value)
	if str(value) not in ["true", "false"]:
		return Failure.invalid("The value of %s must be true or false." % Refs.of(subject))
	if str(subject.button_pressed) == str(value):
		return null
	var obstacle := await _click(subject)
	if obstacle == null and is_instance_valid(subject) and str(subject.button_pressed) != str(value):
		return Aim.refuse(subject, "was clicked, but kept its value.")
	return obstacle


func _set_plainly(subject: Object, value: Variant) -> Failure:
	var obstacle := Aim.check_unblocked(subject)
	_note(subject)
	return obstacle if obstacle != null else Entry.set_value(subject, value)


func _key(subject: Object) -> Failure:
	var modifiers: Array = _input.get("modifiers", [])
	var event := Keyboard.event_of(_input.get("key", ""), modifiers)
	if event == null:
		return Failure.invalid('There is no key "%s". Name one as in Enter, ArrowDown, F1 or w.' % _input.get("key"))
	var obstacle := _focus(subject) if subject != null else null
	if obstacle != null:
		return obstacle
	var window := _focused_window()
	_note(_focus_owner(window))
	if not window.is_embedded():
		event.window_id = window.get_window_id()
	await Keyboard.hold_key(_request, event, modifiers, _input.get("holdMs", 0))
	return null


func _focus(subject: Object) -> Failure:
	var control := Entry.field_of(subject) if subject is SpinBox else Scrolling.node_of(subject) as Control
	if control == null or control.get_focus_mode_with_override() not in [Control.FOCUS_CLICK, Control.FOCUS_ALL]:
		return Aim.refuse(subject, "cannot take the focus. Send the key to no element.")
	var obstacle := Aim.check_unblocked(subject)
	if obstacle == null:
		if control.get_window() != _focused_window():
			control.get_window().grab_focus()
		control.grab_focus()
		if control is LineEdit:
			control.edit()
	return obstacle


func _scroll(subject: Object) -> Failure:
	if Scrolling.scroll(subject, _offset()):
		return null
	var obstacle := await _aim(subject)
	if obstacle == null:
		_pointer.turn_wheel(_offset())
	return obstacle


func _drag(subject: Object) -> Failure:
	var obstacle := await _aim(subject)
	if obstacle != null:
		return obstacle
	var offset := _offset()
	if _input.has("to"):
		obstacle = Aim.check_shown(_input.to)
		var point: Variant = obstacle if obstacle != null else Aim.point_of(Refs.find(_input.to))
		if point is Failure:
			return point
		offset += point - _pointer.position
	await _pointer.stroke(_request, offset, DRAG_MS, false)
	return null


func _gesture(subject: Object) -> Failure:
	if subject != null:
		var obstacle := await _aim(subject)
		if obstacle != null:
			return obstacle
	else:
		var point := _point(_input.get("at", {}))
		if not Rect2(Vector2.ZERO, Refs.root().size).has_point(point):
			return Failure.invalid("The point is outside the window, whose size is %s." % Refs.root().size)
		_note(await _point_at(point), point)
	# A game that turns no touch into a click has no use for a finger, unless it is on a touch screen.
	var takes_touch := Input.emulate_mouse_from_touch or DisplayServer.is_touchscreen_available()
	var is_finger: bool = takes_touch and not _input.get("mouse", false)
	await _pointer.stroke(_request, _offset(), _input.get("durationMs", 0), is_finger)
	return null


func _navigate(_subject: Object) -> Failure:
	_note(_focus_owner(_focused_window()))
	await Keyboard.hold_action(_request, "ui_" + str(_input.get("direction")).replace("submit", "accept"))
	return null


## Input may destroy what it reaches, so that is noted first.
func _note(subject: Object, point: Variant = null) -> void:
	if point != null:
		_reached.at = {"x": point.x, "y": point.y}
	if subject != null and subject != Refs.root() and _request.params.get("wantReached"):
		_reached.ref = Refs.of(subject)
		_reached.scene = Listing.new({"under": [_reached.ref], "depth": 0, "limit": 1}).walk()


func _offset() -> Vector2:
	return Vector2(_input.get("dx", 0), _input.get("dy", 0))


static func _point(json: Dictionary) -> Vector2:
	return Vector2(json.get("x", 0), json.get("y", 0))


static func _focused_window() -> Window:
	var focused := Aim.windows().filter(func(window: Window) -> bool: return window.has_focus() or window.exclusive)
	return focused[-1] if focused else Refs.root()


static func _focus_owner(viewport: Viewport) -> Control:
	var control := viewport.gui_get_focus_owner()
	for inner in viewport.find_children("", "SubViewport", true, false):
		if control == null or control is SubViewportContainer:
			control = inner.gui_get_focus_owner()
	return control
