## Which hub to join, and what to present there. It is read again before each dial.

const Wire := preload("wire.gd")

const INVITE_PREFIX := "uihub1."
const INVITE_FILE := "user://uihub-invite.txt"


class Address:
	const FORM := r"^(https?)://(?:\[([\da-fA-F:.]+)\]|([\w.-]+))(?::(\d{1,5}))?((?:/[\w.~%-]+)*)/?$"

	var url: String
	var is_secure: bool
	## Empty if the URL is no hub's address.
	var host: String
	var port: int
	var path: String

	func _init(text: String) -> void:
		url = text.trim_suffix("/")
		var parts := RegEx.create_from_string(FORM).search(text)
		if parts != null and parts.get_string(4).to_int() <= 0xFFFF:
			is_secure = parts.get_string(1) == "https"
			host = parts.get_string(2) + parts.get_string(3)
			port = parts.get_string(4).to_int() if parts.get_string(4) else (443 if is_secure else 80)
			path = parts.get_string(5)

	func is_loopback() -> bool:
		return host in ["localhost", "::1"] or host.is_valid_ip_address() and host.begins_with("127.")


var addresses: Array[Address] = []
var token := ""
## The SHA-256 of the hub's key. Empty where the system's trust decides.
var pin := ""
## What a hub without TLS must show that it knows. Empty where the token's signature serves.
var proof_key := ""
var is_invite := false
## Why nothing can be dialled.
var problem := ""


func _init(given_invite: String) -> void:
	var invite := given_invite if given_invite else OS.get_environment("UIHUB_INVITE")
	var url := OS.get_environment("UIHUB_URL").strip_edges()
	if not invite and not url and FileAccess.file_exists(INVITE_FILE):
		invite = FileAccess.get_file_as_string(INVITE_FILE)
	problem = _read_invite(invite) if invite else _read_local(url)
	if not problem and addresses.any(func(address: Address) -> bool: return address.host == ""):
		problem = "The hub's address cannot be read. It must look like http://127.0.0.1:7341 or https://HOST:PORT."
	elif not problem and RegEx.create_from_string("^[!-~]+$").search(token) == null:
		problem = "The token is missing or damaged. Set UIHUB_TOKEN to one from `uihub token create --role editor`."


## Whoever else holds a `member` token is the game's owner too.
func is_member() -> bool:
	return is_same(_decode(token.get_slice(".", 1)).get("role"), "member")


## JSON in unpadded base64url. Empty if it is damaged.
static func _decode(text: String) -> Dictionary:
	var code := text.replace("-", "+").replace("_", "/")
	# A JSON object starts with eyJ. Godot would print an error for other bytes.
	if RegEx.create_from_string("^eyJ[A-Za-z0-9+/]+$").search(code) == null or code.length() % 4 == 1:
		return {}
	return Wire.parse(Marshalls.base64_to_utf8(code + "=".repeat(posmod(-code.length(), 4))))


static func _state_folder() -> String:
	if OS.get_environment("UIHUB_STATE_DIR"):
		return OS.get_environment("UIHUB_STATE_DIR")
	if OS.get_name() == "Windows":
		var folder := OS.get_environment("USERPROFILE").path_join(".uihub")
		# A hub has its state under AppData until it has moved that.
		return folder if DirAccess.dir_exists_absolute(folder) else OS.get_environment("LOCALAPPDATA") + "/uihub"
	if OS.get_name() == "macOS":
		return OS.get_environment("HOME") + "/Library/Application Support/uihub"
	var state := OS.get_environment("XDG_STATE_HOME")
	return (state if state.begins_with("/") else OS.get_environment("HOME") + "/.local/state") + "/uihub"


func _read_invite(text: String) -> String:
	is_invite = true
	# Mail and chat programs wrap long lines.
	text = RegEx.create_from_string(r"\s").sub(text, "", true)
	var invite := _decode(text.trim_prefix(INVITE_PREFIX))
	if invite.get("urls") is not Array or invite.urls.is_empty() or invite.get("token") is not String:
		return "The invite is damaged or cut short. Copy all that `uihub invite` printed, from `%s` on." % INVITE_PREFIX
	for url: Variant in invite.urls:
		addresses.append(Address.new(str(url)))
	token = invite.token
	pin = str(invite.get("pin", ""))
	return ""


func _read_local(url: String) -> String:
	var file := _state_folder().path_join("hub.json")
	var local := Wire.parse(FileAccess.get_file_as_string(file)) if FileAccess.file_exists(file) else {}
	token = OS.get_environment("UIHUB_TOKEN").strip_edges()
	if local.get("tokens") is Dictionary and url.trim_suffix("/") in ["", str(local.get("url"))]:
		url = str(local.get("url"))
		proof_key = str(local.get("proofKey", ""))
		token = token if token else str(local.tokens.get("editor", ""))
	if not url:
		var invite_path := ProjectSettings.globalize_path(INVITE_FILE)
		return "No hub has run on this machine. Start one with `uihub serve`, or save an invite as %s." % invite_path
	addresses.append(Address.new(url))
	return ""
