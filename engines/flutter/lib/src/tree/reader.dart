import 'package:flutter/material.dart';
import 'package:flutter/rendering.dart';

import '../access_button.dart';
import '../link/wire.dart';
import '../logs/secrets.dart';
import 'controls.dart';
import 'node.dart';
import 'paint.dart';
import 'routes.dart';
import 'source.dart';
import 'widget_tree.dart';

const _maxNodes = 50000;

/// Reads the screen as it was last laid out.
WidgetTree readTree({bool withStyles = false}) => _Reader(withStyles).read();

/// What the walk knows on reaching an element.
class _Place {
  _Place(this.node, this.box, this.transform);

  /// The nearest node above.
  Node node;

  /// The nearest render object above, and what takes its coordinates to the screen's.
  RenderObject box;
  Matrix4 transform;

  /// Only wrappers with one child lie between [node] and here, so what they say is about it.
  bool isDirect = false;
  bool isOutOfReach = false;

  /// For the next node.
  bool isPlacedByHand = false;
  double opacity = 1;

  /// For the next control, from a `Semantics` or a `Tooltip` around it.
  String? label;
  bool isSelected = false;

  _Place copy() => _Place(node, box, transform)
    ..isDirect = isDirect
    ..isOutOfReach = isOutOfReach
    ..isPlacedByHand = isPlacedByHand
    ..opacity = opacity
    ..label = label
    ..isSelected = isSelected;
}

/// Walks the elements, and keeps the app's own widgets and whatever else a person sees or can use. Each wrapper that
/// is left out gives its facts, such as a fill or a label, to the node above it.
class _Reader {
  _Reader(this.withStyles);

  final bool withStyles;
  final WidgetTree tree = WidgetTree();
  final BuildContext? focus = primaryFocus is FocusScopeNode ? null : primaryFocus?.context;

  /// What an `OverlayPortal` shows, which is painted over all the rest, and the node that declares it.
  final List<(Element, Node)> portals = [];

  /// Where each navigator's routes start among the nodes.
  final Map<NavigatorState?, int> firstNodes = {};
  RenderObject? lastBarrier;

  WidgetTree read() {
    final view = tree.view;
    Element? top;
    void find(Element element) =>
        element is RenderObjectElement && element.renderObject == view ? top = element : element.visitChildren(find);
    WidgetsBinding.instance.rootElement?.visitChildren(find);
    if (top == null) fail('wrong_mode', 'The app has not called runApp yet.');

    final root = tree.add(Node('View', top!, null))
      ..box = view
      ..bounds = Offset.zero & view.size
      ..clips = true;
    top!.visitChildren((child) => visit(child, _Place(root, view, Matrix4.identity())));
    for (var next = 0; next < portals.length; next++) {
      final (portal, declarer) = portals[next];
      final overlay = portal.renderObject!.parent!;
      final at = _Place(root, overlay, overlay.getTransformTo(null))..isPlacedByHand = true;
      if (tree.holds(declarer)) visit(portal, at);
    }
    return tree..fitSliversToChildren();
  }

  void visit(Element element, _Place at) {
    final widget = element.widget;
    final source = sourceOf(element);
    if (widget is AccessButton || widget is View) return;
    // A DropdownMenu lays its choices out behind its field, only to measure them.
    if (element.slot case IndexedSlot(index: > 0) when typeName(at.box) == '_RenderDropdownMenuBody') return;
    // The farthest rows of a wheel are seen edge on.
    if (at.box is RenderListWheelViewport && boundsOf(element, at).height < 2) return;
    if (widget is ModalBarrier && source == null) {
      lastBarrier = element.renderObject;
      return;
    }
    if (element is RenderObjectElement && element.renderObject.parent != at.box) {
      if (element.renderObject.parent != null) portals.add((element, at.node));
      return;
    }
    if (tree.nodes.length >= _maxNodes) {
      tree.isTruncated = true;
      return;
    }
    if (routeAt(element) case final route?) {
      if (!route.isActive) return;
      at = enterRoute(route, element, at);
    }
    // A field's label and hint are its `label`. Flutter draws them across its edge, or keeps them unseen.
    if (widget is Text && at.node.role == Role.textInput && at.node.label == plainText(widget)) return;
    if (source != null || deservesNode(element, at)) at = open(element, at, source);
    at = absorb(element, at, isMadeByApp: source != null);
    if (element is RenderObjectElement) {
      // Flutter has reported why a box has no layout, and nothing inside it has a place.
      if (!isLaidOut(element.renderObject)) return;
      at = enterBox(element.renderObject, at);
    }
    final isFadedPiece = at.opacity == 0 && at.node.isControl;
    if (isFadedPiece || widget is Icon || widget is Visibility && !widget.visible) return;
    element.debugVisitOnstageChildren((child) => visit(child, at));
  }

  _Place enterRoute(ModalRoute<Object?> route, Element element, _Place at) {
    tree.isInTransition |= route.animation?.isAnimating ?? false;
    final first = firstNodes.putIfAbsent(route.navigator, () => tree.nodes.length);
    // A page hides those below it from the start of its transition, so that no selector matches on both.
    if (route.opaque) {
      tree.nodes.length = first;
      return at;
    }
    final barrier = place(Node('ModalBarrier', element, at.node, identity: route), at)
      ..box = lastBarrier
      ..isPlacedByHand = true;
    if (route.barrierColor case final color? when color.a > 0) barrier.fill = color;
    return _Place(barrier, at.box, at.transform)..isPlacedByHand = true;
  }

  /// For a widget that the app did not make, or any widget where that is not tracked.
  bool deservesNode(Element element, _Place at) {
    final widget = element.widget;
    final above = at.node;
    bool fillsAbove() => at.isDirect && boundsOf(element, at) == above.bounds;
    if (!isTracked && (widget.key is ValueKey<String> || isLandmark(widget) && !(above.isControl && fillsAbove()))) {
      return true;
    }
    if (widget is Text || widget is ErrorWidget) return true;
    if (widget is RichText) return above.element.widget is! Text;
    if (above.element.widget is SelectableText) return false;
    return switch (roleOf(widget)) {
      Role.image => above.role == null || above.role == Role.scrollViewport,
      Role.scrollViewport => above.role != Role.textInput && !(above.role == null && fillsAbove()),
      final role? when role == above.role => role == Role.button && !fillsAbove(),
      _? => !(above.isMadeByApp && above.role == null && fillsAbove()),
      null when !isTappable(widget) => false,
      null when above.isControl => widget is InkResponse && above.role == Role.button && !at.isDirect,
      null => !(above.role == null && fillsAbove()),
    };
  }

  _Place open(Element element, _Place at, Json? source) {
    final key = element.widget.key;
    final node = place(Node(typeName(element.widget), element, at.node), at)
      ..name = key is ValueKey<String> ? key.value : null
      ..isMadeByApp = source != null;
    if (source != null) node.source = source;
    return at.copy()
      ..node = node
      ..isDirect = true
      ..isPlacedByHand = false
      ..opacity = 1;
  }

  Node place(Node node, _Place at) {
    final box = node.box = node.element.renderObject;
    if (box != null && isLaidOut(box)) {
      node.transform = transformOf(box, at);
      node.bounds = MatrixUtils.transformRect(node.transform!, box.paintBounds);
    }
    return tree.add(node)
      ..source = at.node.source
      ..styles = withStyles ? {} : null
      ..opacity = at.opacity
      ..isOutOfReach = at.isOutOfReach
      ..isPlacedByHand = at.isPlacedByHand;
  }

  /// Gives the nearest node what this element says about it.
  _Place absorb(Element element, _Place at, {required bool isMadeByApp}) {
    final widget = element.widget;
    final node = at.node;
    if (widget is InheritedWidget) return at;
    if (element == focus) (node.nearestControl ?? node).isFocused = true;
    if (node.element.widget is SelectableText) {
      if (widget is EditableText) node.text = widget.controller.text;
      return at;
    }

    final role = roleOf(widget);
    if (role != null && role == (node.role ??= role)) node.control = widget;
    if (at.isDirect && isTappable(widget)) node.role ??= Role.button;
    readControl(node, element);
    if (backdropOf(element, isMadeByApp: isMadeByApp) case final backdrop?) paint(element, backdrop, at);
    switch (widget) {
      case Semantics(:final properties):
        at = absorbSemantics(properties, at);
      case Icon(semanticLabel: final label?) || Image(semanticLabel: final label?):
        node.label ??= label;
        node.nearestControl?.label ??= label;
      case Visibility(visible: false, maintainSemantics: true, :final child):
        node.nearestControl?.label ??= plainText(child);
      case ErrorWidget(:final message):
        node.text = secrets.redact(message);
        tree.report(node, 'error', 'A widget failed to build: ${node.text}');
      case AbsorbPointer(absorbing: true) || ModalBarrier() || Listener(behavior: HitTestBehavior.opaque):
        node.absorbsPointer |= at.isDirect;
    }
    if (node.isControl && (at.label != null || at.isSelected)) {
      node.label = at.label ?? node.label;
      node.isSelected |= at.isSelected;
      return at.copy()
        ..label = null
        ..isSelected = false;
    }
    return at;
  }

  _Place absorbSemantics(SemanticsProperties said, _Place at) {
    final node = at.node;
    if (said.checked ?? said.toggled case final isOn? when at.isDirect || node.role == Role.toggle) {
      if (node.role == Role.button) node.role = Role.toggle;
      node.value = isOn;
    }
    if (at.isDirect && said.enabled == false) node.hasOwnDisabled = true;
    if (at.isDirect && said.selected == true) node.isSelected = true;
    // A slider's own label is its value, and a route's is about all of it.
    final isAboutMore = node.role == Role.slider || said.namesRoute == true;
    final label = isAboutMore ? null : [?said.label, ?said.tooltip].where((text) => text.isNotEmpty).firstOrNull;
    if (at.isDirect) node.label ??= label;
    if (node.isControl || label == null && said.selected != true) return at;
    return at.copy()
      ..label = label ?? at.label
      ..isSelected |= said.selected == true;
  }

  void paint(Element element, Backdrop backdrop, _Place at) {
    var node = at.node;
    final bounds = boundsOf(element, at);
    // The margin of a card, or the space around a dialog, is not what a person takes for its bounds.
    final hasMargin = const {'Container', 'Card', 'Dialog', 'AlertDialog', 'SimpleDialog'}.contains(node.type);
    if (at.isDirect && hasMargin && node.fill == null) node.bounds = bounds;
    final isOwn = at.isDirect && (bounds == node.bounds || node.isControl);
    if (bounds.isEmpty && !isOwn) return;
    if (!isOwn) node = place(Node(typeName(element.widget), element, node), at)..isPart = true;
    paintBackdrop(node, backdrop);
  }

  _Place enterBox(RenderObject box, _Place above) {
    final node = above.node;
    final at = above.copy()
      ..box = box
      ..transform = transformOf(box, above)
      ..isPlacedByHand |= placesByHand(box);
    at.isDirect ? node.opacity *= opacityOf(box) : at.opacity *= opacityOf(box);
    switch (box) {
      case RenderParagraph():
        readText(node, box);
      case RenderFlex() when flexOverflow(box) > 0.01:
        final way = box.direction == Axis.horizontal ? 'wide' : 'tall';
        final excess = '${rounded(flexOverflow(box))} points too $way';
        tree.report(node, 'error', "A RenderFlex overflowed: ${node.type}'s children are $excess.", rule: 'overflow');
      case RenderIgnorePointer(ignoring: true) || RenderAbsorbPointer(absorbing: true):
        at.isOutOfReach = true;
      case RenderViewportBase() || RenderListWheelViewport() || RenderTwoDimensionalViewport():
        node.isLazy = node.role == Role.scrollViewport;
      case RenderClipRect(:final clipBehavior) ||
          RenderClipRRect(:final clipBehavior) ||
          RenderStack(:final clipBehavior):
        node.clips |= clipBehavior != Clip.none && at.isDirect && at.transform == node.transform;
      case PlatformViewRenderBox() || RenderDarwinPlatformView() || TextureBox():
        node.hasImage = true;
        tree.report(node, 'warning', '${node.type} is drawn outside Flutter, and is left out.', kind: 'not-modelled');
    }
    if (box is! RenderObjectWithChildMixin) {
      at
        ..isDirect = false
        ..isSelected = false
        ..label = null;
    }
    return at;
  }

  Matrix4 transformOf(RenderObject box, _Place at) {
    // The view's own transform is from points to pixels.
    if (at.box is RenderView || box.parent != at.box) return at.transform;
    if (at.node.box == box && at.node.transform != null) return at.node.transform!;
    final transform = at.transform.clone();
    at.box.applyPaintTransform(box, transform);
    return transform;
  }

  Rect boundsOf(Element element, _Place at) {
    final box = element.renderObject;
    return box != null && isLaidOut(box) ? MatrixUtils.transformRect(transformOf(box, at), box.paintBounds) : Rect.zero;
  }
}

bool isLaidOut(RenderObject box) => box is RenderBox ? box.hasSize : box is! RenderSliver || box.geometry != null;
