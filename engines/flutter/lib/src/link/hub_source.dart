import 'dart:convert';
import 'dart:io';

import 'wire.dart';

/// Why the app has not joined, as one line for its developer.
class LinkProblem implements Exception {
  const LinkProblem(this.message, {this.isFinal = false, this.wasAnswered = true});

  final String message;

  /// Dialling again would not help.
  final bool isFinal;

  /// Something was at the address, which tells more than silence at another does.
  final bool wasAnswered;
}

/// One place to dial, and what to present and expect there.
class HubAddress {
  HubAddress(String text, this.token, {this.pin, this.proofKey}) : url = Uri.tryParse(text.trim()) ?? Uri() {
    if (!url.isScheme('http') && !url.isScheme('https') || url.host.isEmpty) {
      throw LinkProblem('"${excerpt(text, 100)}" is no address: one starts with http:// or https://.', isFinal: true);
    }
    if (url.port < 0 || url.port > 0xFFFF) {
      throw LinkProblem('"${excerpt(text, 100)}" is no address: a port is at most 65535.', isFinal: true);
    }
    if (!RegExp(r'^[!-~]+$').hasMatch(token)) {
      throw const LinkProblem('the token is missing or damaged. `uihub token create` makes one.', isFinal: true);
    }
  }

  final Uri url;
  final String token;

  /// The SHA-256 of the hub's public key. Null where the system's own trust decides.
  final String? pin;

  /// What the local hub must show that it knows, before it is sent the token.
  final String? proofKey;

  bool get isSecure => url.isScheme('https');

  /// Only such a hub's local callers are the app's owner.
  bool get isLocal => !isSecure && (url.host == 'localhost' || InternetAddress.tryParse(url.host)?.isLoopback == true);

  /// Whoever else holds a `member` token is the app's owner too.
  bool get isMember {
    try {
      final claims = base64Url.decode(base64Url.normalize(token.split('.').elementAtOrNull(1) ?? ''));
      if (jsonDecode(utf8.decode(claims)) case {'role': 'member'}) return true;
    } on FormatException {
      // The hub refuses such a token.
    }
    return false;
  }

  Uri get link => url.replace(
    scheme: isSecure ? 'wss' : 'ws',
    port: url.port,
    path: url.path.replaceFirst(RegExp(r'(/mcp|/link)?/*$'), '/link'),
  );
}

/// Says where the hub may be: at an invite's addresses, at a given one, or on this machine.
class HubSource {
  HubSource({String? invite, String? url, String? token})
    : _invite = invite ?? (url == null ? setting('UIHUB_INVITE', const String.fromEnvironment('UIHUB_INVITE')) : null),
      _url = url ?? setting('UIHUB_URL', const String.fromEnvironment('UIHUB_URL')),
      _token = (token ?? setting('UIHUB_TOKEN', const String.fromEnvironment('UIHUB_TOKEN')))?.trim();

  final String? _invite;
  final String? _url;
  final String? _token;

  /// In the order to try them.
  Future<List<HubAddress>> addresses() async {
    if (_invite != null) return _addressesIn(_invite);
    return [_url == null ? await _localHub() : HubAddress(_url, _token ?? '')];
  }

  /// Read before each dial, as a hub that restarts may have another port.
  Future<HubAddress> _localHub() async {
    try {
      final folder = _stateFolder();
      final hub = folder == null ? null : jsonDecode(await File('$folder/hub.json').readAsString());
      if (hub case {'url': final String url, 'tokens': {'editor': final String token}, 'proofKey': final String key}) {
        return HubAddress(url, _token ?? token, proofKey: key);
      }
    } on FileSystemException {
      // Told below.
    } on FormatException {
      // The next hub writes it anew.
    }
    throw const LinkProblem('found no hub on this machine. Start one with `uihub serve`, or give the app an invite.');
  }
}

/// A variable of the environment, or else what `--dart-define` gave.
String? setting(String name, [String defined = '']) =>
    [Platform.environment[name] ?? '', defined].where((value) => value.trim().isNotEmpty).firstOrNull;

String? _stateFolder() {
  String? under(String variable, String path) => setting(variable) == null ? null : '${setting(variable)}/$path';
  if (setting('UIHUB_STATE_DIR') case final folder?) return folder;
  if (Platform.isWindows) {
    // The second is where a hub has its state until it has moved that.
    final folders = [under('USERPROFILE', '.uihub'), under('LOCALAPPDATA', 'uihub')].nonNulls;
    return folders.where((folder) => Directory(folder).existsSync()).firstOrNull;
  }
  if (Platform.isMacOS) return under('HOME', 'Library/Application Support/uihub');
  final xdg = under('XDG_STATE_HOME', 'uihub');
  return xdg != null && xdg.startsWith('/') ? xdg : under('HOME', '.local/state/uihub');
}

List<HubAddress> _addressesIn(String text) {
  const prefix = 'uihub1.';
  // Mail and chat programs wrap long lines.
  final invite = text.replaceAll(RegExp(r'\s'), '');
  try {
    final body = invite.startsWith(prefix) ? invite.substring(prefix.length) : '';
    final fields = jsonDecode(utf8.decode(base64Url.decode(base64Url.normalize(body))));
    if (fields case {'urls': [_, ...] && final List<Object?> urls, 'token': final String token}) {
      return [for (final url in urls) HubAddress('$url', token, pin: fields['pin']?.toString().toLowerCase())];
    }
  } on FormatException {
    // Told below.
  }
  throw const LinkProblem('the invite is damaged or cut short. Copy all that `uihub invite` prints.', isFinal: true);
}
