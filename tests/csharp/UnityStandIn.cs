// The few names of Unity's that Cannon.cs uses. They check that it compiles, and nothing of Unity itself.
namespace UnityEngine
{
public struct Vector2
{
    public float x, y;
}

public struct Vector3
{
    public float x, y, z;
    public static readonly Vector3 zero = new Vector3(0, 0, 0);
    public Vector3(float x, float y, float z)
    {
        this.x = x;
        this.y = y;
        this.z = z;
    }
}

public struct Quaternion
{
    public float x, y, z, w;
    public static Quaternion LookRotation(Vector3 forward) { return new Quaternion(); }
}

public class Transform
{
    public Vector3 position;
    public Quaternion rotation;
}

public class Rigidbody
{
    public Vector3 position;
    public bool useGravity;
#if UNITY_6000_0_OR_NEWER
    public Vector3 linearVelocity;
    public float linearDamping;
#else
    public Vector3 velocity;
    public float drag;
#endif
}

public static class Time
{
    public static float fixedDeltaTime;
}

public static class Physics
{
    public static Vector3 gravity;
}

public class MonoBehaviour
{
    public Transform transform;
    public static T Instantiate<T>(T original, Vector3 position, Quaternion rotation) { return original; }
}
}
