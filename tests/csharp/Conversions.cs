// The binding's vector conversions, and Unity's sweep against a stand-in. Godot's types are stand-ins too.
using System;

namespace Godot
{
public struct Vector2
{
    public float X, Y;
    public Vector2(float x, float y)
    {
        X = x;
        Y = y;
    }
}

public struct Vector3
{
    public float X, Y, Z;
    public Vector3(float x, float y, float z)
    {
        X = x;
        Y = y;
        Z = z;
    }
}

public struct Quaternion
{
    public float X, Y, Z, W;
}
}

static class Conversions
{
    static bool Is(LobVec3 v, float x, float y, float z) => v.x == x && v.y == y && v.z == z;

    static bool Is(LobQuat q) => q.x == 1 && q.y == 2 && q.z == 3 && q.w == 4;

    static bool VectorsConvert()
    {
        var v = new LobVec3(1, 2, 3);
        return Is((Godot.Vector3)v, 1, 2, 3) && Is((Godot.Vector2)v, 1, 2, 0) &&
               Is((System.Numerics.Vector3)v, 1, 2, 3) && Is((System.Numerics.Vector2)v, 1, 2, 0) &&
               Is(new System.Numerics.Quaternion(1, 2, 3, 4)) &&
               Is(new Godot.Quaternion { X = 1, Y = 2, Z = 3, W = 4 });
    }

    static LobStatus Engage(int layers, float x)
    {
        LobWorld world = PhysicsSweep.World(layers);
        target[0].body.position.x = x;
        return Lob.Engage(ref weapon, target, ref world).shot.status;
    }

    static bool StepsGiveNoLeap()
    {
        UnityEngine.Vector3 own = new LobVec3(5, -0.2f, 0), climbed = new LobVec3(4, 12.5f, 0);
        return Is(Dodger.AfterMove(own, climbed, true), 4, 0, 0) &&
               Is(Dodger.AfterMove(own, climbed, false), 4, -0.2f, 0) && new Dodger().level != 0;
    }

    static LobWeapon weapon = new LobWeapon { launcher = new LobLauncher { speed = 50, radius = 0.1f } };
    static readonly LobProjectile[] target = new LobProjectile[1];

    static int Main()
    {
        bool sweeps =
            Engage(2, 20) == LobStatus.Blocked && Engage(1, 20) == LobStatus.Ok && Engage(2, 9) == LobStatus.Ok;
        long before = GC.GetAllocatedBytesForCurrentThread();
        Engage(2, 20);
        bool clean = GC.GetAllocatedBytesForCurrentThread() == before;
        Console.WriteLine("C#: vectors convert: {0}; Unity's sweep blocks: {1}, without garbage: {2}", VectorsConvert(),
                          sweeps, clean);
        return VectorsConvert() && sweeps && clean && StepsGiveNoLeap() ? 0 : 1;
    }
}
