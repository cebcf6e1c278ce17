// Gives the package's readers good texts with seeded damage.
import 'dart:convert';
import 'dart:math';

import 'package:uihub/src/link/hub_source.dart';
import 'package:uihub/src/logs/redaction.dart';

const rounds = 2000;
const awkward = '\x00\n "\\/.,:%#?@[]{}-+09eé\uD83D';
final random = Random(1);

Future<void> main() async {
  await survives('{"urls":["https://[::1]:7342/a","http://localhost"],"token":"a.eyJyb2xlIjoibWVtYmVyIn0.c"}', (json) {
    return readsInvite('uihub1.${base64Url.encode(utf8.encode(json))}');
  });
  final redaction = Redaction({'öpen/sesame'});
  await survives('a=%C3%B6pen%2Fsesame', (text) async {
    if (redaction.apply('$text öpen/sesame$text').contains('öpen/sesame')) throw StateError('the secret is left');
    return redaction.apply(text) == text;
  });
}

/// An invite gives addresses that can be dialled, or a line for the developer.
Future<bool> readsInvite(String text) async {
  try {
    final addresses = await HubSource(invite: text).addresses();
    if (addresses.any((address) => address.link.port > 0xFFFF)) throw StateError('there is no such port');
    return addresses.first.isMember && addresses.last.isLocal;
  } on LinkProblem {
    return false;
  }
}

/// [reads] must say yes for some and no for others, and throw for none.
Future<void> survives(String good, Future<bool> Function(String) reads) async {
  var read = 0;
  for (var round = 0; round < rounds; round++) {
    final text = damaged(good);
    if (await reads(text).onError<Object>((error, _) => throw StateError('${jsonEncode(text)} gives $error'))) read++;
  }
  if (read == 0 || read == rounds) throw StateError('the damage to $good misses one outcome');
}

String damaged(String text) {
  for (var edits = 1 + random.nextInt(3); edits > 0; edits--) {
    final start = random.nextInt(text.length);
    final end = min(start + random.nextInt(4), text.length);
    final fillers = ['', awkward[random.nextInt(awkward.length)], text.substring(start, end) * random.nextInt(20)];
    text = text.replaceRange(start, end, fillers[random.nextInt(fillers.length)]);
  }
  return text;
}
