extends Control
## The screens that the tests ask for, each a method.

var _hear: Callable


func _init(hear: Callable) -> void:
	_hear = hear
	name = "Stage"
	mouse_filter = MOUSE_FILTER_IGNORE
	set_anchors_preset(PRESET_FULL_RECT)


## A box of a colour of its own in each kind of place.
func places() -> void:
	_box(self, "plain", Color.RED, Rect2(10, 10, 40, 20))
	var layer := CanvasLayer.new()
	layer.offset = Vector2(100, 0)
	layer.scale = Vector2(2, 2)
	add_child(layer)
	_box(layer, "layered", Color.GREEN, Rect2(10, 10, 20, 10))
	var container := _add(self, SubViewportContainer.new(), "container", Rect2(20, 100, 120, 80))
	container.stretch = true
	container.stretch_shrink = 2
	container.texture_filter = TEXTURE_FILTER_NEAREST
	container.add_child(SubViewport.new())
	_box(container.get_child(0), "inner", Color.BLUE, Rect2(5, 10, 20, 10))
	var window := Window.new()
	window.position = Vector2i(200, 150)
	window.size = Vector2i(150, 100)
	add_child(window)
	_box(window, "windowed", Color.YELLOW, Rect2(10, 20, 40, 20))


## A chest 20 to the right of and 10 below a camera that doubles all sizes.
func world() -> void:
	var camera := Camera2D.new()
	camera.position = Vector2(1000, 1000)
	camera.zoom = Vector2(2, 2)
	add_child(camera)
	var chest := Area2D.new()
	chest.name = "chest"
	chest.position = Vector2(1020, 1010)
	chest.input_event.connect(func(_in: Node, event: InputEvent, _shape: int) -> void: _on_box_input(event, "chest"))
	add_child(chest)
	var shape := CollisionShape2D.new()
	shape.shape = RectangleShape2D.new()
	shape.shape.size = Vector2(30, 20)
	chest.add_child(shape)


func popups() -> void:
	var choice := _add(self, OptionButton.new(), "choice", Rect2(10, 10, 120, 32))
	for text: String in ["Sword", "Shield", "Bow"]:
		choice.add_item(text)
	choice.item_selected.connect(func(index: int) -> void: _hear.call("chose %d" % index))
	var dialog := ConfirmationDialog.new()
	dialog.dialog_text = "Really?"
	dialog.confirmed.connect(_hear.bind("confirmed"))
	add_child(dialog)
	_button("ask", Rect2(10, 250, 80, 32)).pressed.connect(dialog.popup_centered)
	var volume := _add(self, HSlider.new(), "volume", Rect2(10, 200, 120, 32))
	volume.drag_ended.connect(func(_has_changed: bool) -> void: _hear.call("volume %d" % volume.value))
	var tabs := _add(self, TabContainer.new(), "tabs", Rect2(200, 10, 190, 80))
	for title: String in ["Video", "Audio"]:
		_add(tabs, Label.new(), title, Rect2()).text = title + " options"
	var list := _add(self, ItemList.new(), "list", Rect2(200, 100, 190, 100))
	for number in 40:
		list.add_item("Row %d" % number)
	list.item_selected.connect(func(index: int) -> void: _hear.call("row %d" % index))


func texts() -> void:
	var french := Translation.new()
	french.locale = "fr"
	french.add_message("START", "Démarrer")
	TranslationServer.add_translation(french)
	TranslationServer.set_locale("fr")
	_button("start", Rect2(10, 10, 120, 32)).text = "START"
	var story := _add(self, RichTextLabel.new(), "story", Rect2(10, 50, 300, 40))
	story.bbcode_enabled = true
	story.text = "A [b]bold[/b] move"
	_add(self, TextEdit.new(), "notes", Rect2(10, 100, 300, 80))
	var password := _add(self, LineEdit.new(), "password", Rect2(10, 200, 300, 32))
	password.secret = true
	password.text_changed.connect(func(text: String) -> void: print("typed ", text))


func menu() -> void:
	_button("first", Rect2(10, 10, 120, 32)).grab_focus()
	_button("second", Rect2(10, 60, 120, 32))
	_button("resume", Rect2(10, 110, 120, 32)).process_mode = PROCESS_MODE_ALWAYS
	_button("quit", Rect2(10, 160, 120, 32)).pressed.connect(get_tree().quit)


## Each quits as the pointer goes down, which is all that `eager` waits for.
func exits() -> void:
	_add(self, LineEdit.new(), "field", Rect2(10, 10, 120, 32)).focus_entered.connect(get_tree().quit)
	_button("plain", Rect2(10, 60, 120, 32)).button_down.connect(get_tree().quit)
	var eager := _button("eager", Rect2(10, 110, 120, 32))
	eager.action_mode = BaseButton.ACTION_MODE_BUTTON_PRESS
	eager.pressed.connect(get_tree().quit)


func faults() -> void:
	_add(self, ColorRect.new(), "paper", Rect2(0, 0, 400, 300))
	var faint := _add(self, Label.new(), "faint", Rect2(10, 10, 200, 30))
	faint.text = "Pale on white"
	faint.add_theme_color_override("font_color", Color("#DDDDDD"))
	var cut := _add(self, Label.new(), "cut", Rect2(10, 50, 60, 30))
	cut.clip_text = true
	cut.text = "Far too long for its box"
	cut.add_theme_color_override("font_color", Color.BLACK)
	_button("away", Rect2(360, 100, 120, 32))


## 3,000 nodes, as a long inventory has them.
func crowd() -> void:
	var rows := VBoxContainer.new()
	_add(self, ScrollContainer.new(), "inventory", Rect2(0, 0, 400, 300)).add_child(rows)
	for number in 750:
		var row := _add(rows, HBoxContainer.new(), "Row%d" % number, Rect2())
		_add(row, TextureRect.new(), "Icon", Rect2()).custom_minimum_size = Vector2(32, 32)
		_add(row, Label.new(), "Name", Rect2()).text = "Item %d" % number
		_add(row, Button.new(), "Buy", Rect2()).text = "Buy"


func _add(parent: Node, control: Control, called: String, rect: Rect2) -> Control:
	control.name = called
	control.position = rect.position
	control.size = rect.size
	parent.add_child(control)
	return control


func _button(called: String, rect: Rect2) -> Button:
	var button := _add(self, Button.new(), called, rect)
	button.text = called
	button.pressed.connect(_hear.bind(called))
	return button


func _box(parent: Node, called: String, color: Color, rect: Rect2) -> void:
	var box := _add(parent, ColorRect.new(), called, rect)
	box.color = color
	box.gui_input.connect(_on_box_input.bind(called))


func _on_box_input(event: InputEvent, called: String) -> void:
	if event is InputEventMouseButton and event.pressed:
		_hear.call(called)
