extends LineEdit
## The chaos run's app for Godot. ../../ledger.mjs says what each app does.

## Holds `block MS` or `quit`, and is removed once that is obeyed.
const ORDER_FILE := "res://order"

var _ledger := FileAccess.open(OS.get_environment("CHAOS_LEDGER"), FileAccess.READ_WRITE)


func _ready() -> void:
	_ledger.seek_end()
	text_changed.connect(_note_typing)
	UiHub.add_task("bump", "Notes a tag in the ledger", bump)


func _process(_delta: float) -> void:
	if not FileAccess.file_exists(ORDER_FILE):
		return
	var order := FileAccess.get_file_as_string(ORDER_FILE)
	if order == "quit":
		get_tree().quit()
	else:
		OS.delay_msec(order.get_slice(" ", 1).to_int())
	DirAccess.remove_absolute(ORDER_FILE)


func bump(tag: String, ms: int, fails: bool, padding: String) -> Variant:
	var counter := _note(tag)
	if ms > 0:
		await get_tree().create_timer(ms / 1000.0).timeout
	if fails:
		return UiHub.Failure.new("task_failed", "%s failed as asked" % tag)
	return {"tag": tag, "counter": counter, "padding": padding.length()}


func _note_typing(typed: String) -> void:
	if typed.ends_with(";"):
		text = "noted %d" % _note(typed.trim_suffix(";"))


func _note(tag: String) -> int:
	var counter := _ledger.get_position()
	_ledger.store_line("%s %d %d" % [tag, counter, Time.get_unix_time_from_system() * 1000])
	_ledger.flush()
	return counter
