extends SceneTree
## Gives the add-on's readers good texts with seeded damage. scripts/test-godot also fails on any script error.

const HubSource := preload("res://addons/uihub/link/hub_source.gd")
const KeyPin := preload("res://addons/uihub/link/key_pin.gd")
const Wire := preload("res://addons/uihub/link/wire.gd")

const ROUNDS := 1000
const AWKWARD := '\n "\\/.,:%[]{}-09eé\u0080ÿ'
const INVITE := '{"urls":["https://[::1]:7342/a","http://localhost"],"pin":"ab","token":"a.eyJyb2xlIjoibWVtYmVyIn0.c"}'
const MESSAGE := r'{"type":"call","id":"a\\\u0000\u000b","params":{"x":1.5,"styles":["b",2],"at":{"y":-3}}}'
## The outline of RFC 5280, section 4.1: a version, five fields and the key.
const CERTIFICATE := "3081143012a001760200300030003000300030036b6579"

var _random := RandomNumberGenerator.new()
var _is_sound := true


func _initialize() -> void:
	_random.seed = 1
	_survives(_reads_invite, INVITE)
	_reads_invite('{"urls":[],"token":"a.b.c"}')
	_survives(_reads_message, MESSAGE)
	_survives(_reads_key, CERTIFICATE)
	quit(0 if _is_sound else 1)


func _reads_invite(json: String) -> bool:
	var source := HubSource.new("uihub1." + Marshalls.utf8_to_base64(json).replace("=", ""))
	_check(source.problem != "" or not source.addresses.is_empty(), "nothing to dial, and no cause", json)
	return source.problem == "" and source.is_member()


func _reads_message(text: String) -> bool:
	var message := Wire.parse(text)
	var written := Wire.encode(message)
	_check(Array(written).min() >= 0x20, "a control character is not escaped", text)
	_check(Wire.parse(written.get_string_from_utf8()).size() == message.size(), "it is not read back", text)
	return not message.is_empty() and Wire.is_well_typed(message)


func _reads_key(hex: String) -> bool:
	var digits := RegEx.create_from_string("[^0-9a-f]").sub(hex, "8", true)
	var der := digits.left(digits.length() & ~1).hex_decode()
	var key := KeyPin._public_key(der)
	_check(key.is_empty() or digits.contains(key.hex_encode()), "the key is no part of the certificate", hex)
	return not key.is_empty()


func _survives(reads: Callable, text: String) -> void:
	var read := range(ROUNDS).filter(func(_round: int) -> bool: return reads.call(_damaged(text))).size()
	_check(read > 0 and read < ROUNDS, "the damage misses one outcome", text)


func _damaged(text: String) -> String:
	for _edit in _random.randi_range(1, 3):
		var at := _random.randi_range(0, text.length() - 1)
		var length := _random.randi_range(0, 3)
		var fillers := ["", AWKWARD[_random.randi() % AWKWARD.length()], text.substr(at, length).repeat(20)]
		text = text.left(at) + fillers[_random.randi() % fillers.size()] + text.substr(at + length)
	return text


func _check(holds: bool, fault: String, text: String) -> void:
	if not holds:
		_is_sound = false
		printerr(fault, ": ", text.c_escape())
