// The chaos run's app for Flutter. ../ledger.mjs says what each app does.
import 'dart:convert';
import 'dart:io';

import 'package:flutter/material.dart';
import 'package:uihub/uihub.dart';

final File ledger = File(Platform.environment['CHAOS_LEDGER']!);
final TextEditingController typed = TextEditingController();

void main() {
  final field = TextField(key: const Key('note'), controller: typed, showCursor: false, onChanged: noteTyping);
  runApp(MaterialApp(home: Scaffold(body: field)));
  UiHub.registerTask(
    'bump',
    description: 'Notes a tag in the ledger',
    inputSchema: {
      'type': 'object',
      'properties': {
        'tag': {'type': 'string'},
        'ms': {'type': 'integer'},
        'fails': {'type': 'boolean'},
        'padding': {'type': 'string'},
      },
    },
    run: (args, _) => bump(args['tag']! as String, args['ms']! as int, fails: args['fails']! as bool),
  );
  UiHub.connect(name: Platform.environment['UIHUB_NAME']!, showButton: false);
  stdin.transform(utf8.decoder).transform(const LineSplitter()).listen(block);
}

Future<Object> bump(String tag, int ms, {required bool fails}) async {
  final counter = note(tag);
  if (ms > 0) await Future<void>.delayed(Duration(milliseconds: ms));
  if (fails) throw UiHubFailure('task_failed', '$tag failed as asked');
  return {'tag': tag, 'counter': counter};
}

void noteTyping(String text) {
  if (text.endsWith(';')) typed.text = 'noted ${note(text.substring(0, text.length - 1))}';
}

int note(String tag) {
  final counter = ledger.lengthSync();
  ledger.writeAsStringSync('$tag $counter ${DateTime.now().millisecondsSinceEpoch}\n', mode: FileMode.append);
  return counter;
}

/// Obeys the line `block MS`.
void block(String line) {
  sleep(Duration(milliseconds: int.parse(line.split(' ').last)));
  stdout.writeln('done $line');
}
