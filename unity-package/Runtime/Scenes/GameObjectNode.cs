using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace UiHub.Scenes
{
    internal sealed class GameObjectNode : ISceneNode
    {
        public const string MissingScript = "MissingScript";

        GameObjectNode(GameObject target) => Target = target;

        public GameObject Target { get; }

        public string Id => ObjectIds.Of(Target);

        public object Identity => Target;

        public string Name => Target.name;

        public string Scene => UnitySceneGraph.NameOf(Target.scene);

        public bool Active => Target.activeInHierarchy;

        public string Text => UnityScenes.TextOf(Target);

        public IReadOnlyList<string> ComponentNames =>
            Array.ConvertAll(Target.GetComponents<Component>(), component => component == null ? MissingScript : component.GetType().Name);

        public ISceneNode Parent => Of(Target.transform.parent);

        public IReadOnlyList<ISceneNode> Children => List(Target.transform.childCount, index => Target.transform.GetChild(index).gameObject);

        /// <summary>Null for an object that is null or destroyed.</summary>
        public static GameObjectNode Of(GameObject target) => target == null ? null : new GameObjectNode(target);

        public static GameObjectNode Of(Component component) => component == null ? null : new GameObjectNode(component.gameObject);

        public static GameObject TargetOf(ISceneNode node) => ((GameObjectNode)node).Target;

        public static IReadOnlyList<ISceneNode> List(int count, Func<int, GameObject> at) => new LazyList(count, at);

        sealed class LazyList : IReadOnlyList<ISceneNode>
        {
            readonly Func<int, GameObject> at;

            public LazyList(int count, Func<int, GameObject> at)
            {
                Count = count;
                this.at = at;
            }

            public int Count { get; }

            public ISceneNode this[int index] => new GameObjectNode(at(index));

            public IEnumerator<ISceneNode> GetEnumerator() => Enumerable.Range(0, Count).Select(index => this[index]).GetEnumerator();

            IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
        }
    }
}
