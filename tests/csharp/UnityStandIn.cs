// The names of Unity's that the examples use. They check that those compile, and nothing of Unity itself. What Unity 6
// calls obsolete is marked so here.
using System;

namespace AOT
{
public class MonoPInvokeCallbackAttribute : Attribute
{
    public MonoPInvokeCallbackAttribute(Type type) {}
}
}

namespace UnityEngine
{
public struct Vector2
{
    public float x, y;
}

public struct Vector3
{
    public float x, y, z;
    public static readonly Vector3 zero = new Vector3(0, 0, 0), up = new Vector3(0, 1, 0), down = new Vector3(0, -1, 0);
    public Vector3(float x, float y, float z)
    {
        this.x = x;
        this.y = y;
        this.z = z;
    }
    public float magnitude => (float)Math.Sqrt(x * x + y * y + z * z);
    public static Vector3 operator +(Vector3 a, Vector3 b) => new Vector3(a.x + b.x, a.y + b.y, a.z + b.z);
    public static Vector3 operator -(Vector3 a, Vector3 b) => a + b * -1;
    public static Vector3 operator*(Vector3 v, float factor) => new Vector3(v.x * factor, v.y* factor, v.z* factor);
    public static Vector3 operator /(Vector3 v, float divisor) => v * (1 / divisor);
    public static Vector3 ClampMagnitude(Vector3 v, float most) => MoveTowards(zero, v, most);
    public static Vector3 MoveTowards(Vector3 from, Vector3 to,
                                      float most) => (to - from).magnitude <= most
                                                         ? to
                                                         : from + (to - from) * (most / (to - from).magnitude);
}

public struct Quaternion
{
    public float x, y, z, w;
    public static Quaternion LookRotation(Vector3 forward) => new Quaternion();
}

public struct LayerMask
{
    public int value;
    public static implicit operator int(LayerMask mask) => mask.value;
    public static implicit operator LayerMask(int value) => new LayerMask { value = value };
}

public struct RaycastHit
{
    public Vector3 normal;
    public float distance;
}

public enum QueryTriggerInteraction
{
    Ignore
}

public class RequireComponent : Attribute
{
    public RequireComponent(Type type) {}
}

public class Transform
{
    public Vector3 position, lossyScale;
    public Quaternion rotation;
    public Vector3 TransformPoint(Vector3 point) => position + point;
}

public class Rigidbody
{
    public Vector3 position;
    public bool useGravity;
#if UNITY_6000_0_OR_NEWER
    public Vector3 linearVelocity;
    public float linearDamping;
    [Obsolete]
#endif
    public Vector3 velocity;
#if UNITY_6000_0_OR_NEWER
    [Obsolete]
#endif
    public float drag;
}

public class CharacterController
{
    public Vector3 center, velocity;
    public float height, radius, stepOffset, slopeLimit;
    public bool isGrounded;
    public void Move(Vector3 motion) {}
}

public static class Mathf
{
    public const float Deg2Rad = 0.017453292f;
    public static float Abs(float a) => Math.Abs(a);
    public static float Min(float a, float b) => Math.Min(a, b);
    public static float Max(float a, float b) => Math.Max(a, b);
}

public static class Time
{
    public static float fixedDeltaTime;
}

// The level is one wall, which fills x > 10 on layer 1.
public static class Physics
{
    public static Vector3 gravity;

    public static bool SphereCast(Vector3 origin, float radius, Vector3 direction, out RaycastHit hit,
                                  float maxDistance, int layerMask, QueryTriggerInteraction triggers)
    {
        hit = new RaycastHit { normal = new Vector3(-1, 0, 0), distance = (10 - radius - origin.x) / direction.x };
        return (layerMask & 2) != 0 && direction.x > 0 && hit.distance >= 0 && hit.distance <= maxDistance;
    }

    public static bool Raycast(Vector3 origin, Vector3 direction, out RaycastHit hit, float maxDistance, int layerMask,
                               QueryTriggerInteraction triggers) => SphereCast(origin, 0, direction, out hit,
                                                                               maxDistance, layerMask, triggers);
}

public class MonoBehaviour
{
    public Transform transform;
    public T GetComponent<T>() => default(T);
    public static T Instantiate<T>(T original, Vector3 position, Quaternion rotation) => original;
}
}
