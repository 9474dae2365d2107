// All of lob for C#, Unity and Godot. Each name is its C name in C# style. A leg is a LobProjectile.
// Every struct is blittable, so no call copies an array or makes garbage. Where C takes a pointer and a count, pass an
// array or a span; a runtime without spans takes an array and a count.
#if NETCOREAPP || NETSTANDARD2_1_OR_GREATER || UNITY_2021_2_OR_NEWER || (__MonoCS__ && !UNITY_5_3_OR_NEWER)
#define LOB_SPANS
#endif
using System;
using System.Runtime.InteropServices;

#pragma warning disable 169  // private fields that only the library touches
#pragma warning disable 1591 // a name that says it all has no comment

public partial struct LobVec3
{
    public LobVec3(float x, float y, float z)
    {
        this.x = x;
        this.y = y;
        this.z = z;
    }

#if UNITY_5_3_OR_NEWER
    public static implicit operator LobVec3(UnityEngine.Vector3 v) => new LobVec3(v.x, v.y, v.z);
    public static implicit operator LobVec3(UnityEngine.Vector2 v) => new LobVec3(v.x, v.y, 0);
    public static implicit operator UnityEngine.Vector3(LobVec3 v) => new UnityEngine.Vector3(v.x, v.y, v.z);
#endif
#if GODOT4
    public static implicit operator LobVec3(Godot.Vector3 v) => new LobVec3((float)v.X, (float)v.Y, (float)v.Z);
    public static implicit operator LobVec3(Godot.Vector2 v) => new LobVec3((float)v.X, (float)v.Y, 0);
    public static implicit operator Godot.Vector3(LobVec3 v) => new Godot.Vector3(v.x, v.y, v.z);
    public static explicit operator Godot.Vector2(LobVec3 v) => new Godot.Vector2(v.x, v.y);
#endif
#if NETCOREAPP || NETSTANDARD2_1_OR_GREATER || NET_STANDARD_2_1 || LOB_SYSTEM_NUMERICS
    public static implicit operator LobVec3(System.Numerics.Vector3 v) => new LobVec3(v.X, v.Y, v.Z);
    public static implicit operator LobVec3(System.Numerics.Vector2 v) => new LobVec3(v.X, v.Y, 0);
    public static implicit operator System.Numerics.Vector3(LobVec3 v) => new System.Numerics.Vector3(v.x, v.y, v.z);
    public static explicit operator System.Numerics.Vector2(LobVec3 v) => new System.Numerics.Vector2(v.x, v.y);
#endif
}

public partial struct LobQuat
{
#if UNITY_5_3_OR_NEWER
    public static implicit operator LobQuat(UnityEngine.Quaternion q)
    {
        return new LobQuat { x = q.x, y = q.y, z = q.z, w = q.w };
    }
#endif
#if GODOT4
    public static implicit operator LobQuat(Godot.Quaternion q)
    {
        return new LobQuat { x = (float)q.X, y = (float)q.Y, z = (float)q.Z, w = (float)q.W };
    }
#endif
#if NETCOREAPP || NETSTANDARD2_1_OR_GREATER || NET_STANDARD_2_1 || LOB_SYSTEM_NUMERICS
    public static implicit operator LobQuat(System.Numerics.Quaternion q)
    {
        return new LobQuat { x = q.X, y = q.Y, z = q.Z, w = q.W };
    }
#endif
}

/// <summary>Your sphere cast against the level. Return 1 if the way is free. Otherwise return the fraction that is
/// free, and write the surface's normal. For IL2CPP make it a static method with
/// [AOT.MonoPInvokeCallback(typeof(LobSweepFn))]. Let no exception escape.</summary>
[UnmanagedFunctionPointer(CallingConvention.Cdecl)]
public delegate float LobSweepFn(IntPtr context, ref LobSweep sweep, ref LobVec3 normal);

/// <summary>Writes the game's own acceleration. The rules of LobSweepFn for IL2CPP hold here too.</summary>
[UnmanagedFunctionPointer(CallingConvention.Cdecl)]
public delegate void LobForceFn(IntPtr context, float time, ref LobVec3 position, ref LobVec3 velocity,
                                ref LobVec3 acceleration);

public static partial class Lob
{
    // These platforms link a static library into the player.
#if (UNITY_IOS || UNITY_TVOS || UNITY_VISIONOS || UNITY_WEBGL) && !UNITY_EDITOR
    const string Library = "__Internal";
#else
    const string Library = "lob";
#endif
    const CallingConvention Cdecl = CallingConvention.Cdecl;

    /// <summary>"No limit".</summary>
    public const float Forever = float.MaxValue;

    /// <summary>What to store in LobWorld.sweep. Call it once and keep the result: the delegate is never
    /// collected.</summary>
    public static IntPtr SweepPointer(LobSweepFn sweep) => PointerTo(sweep);

    /// <summary>The same for LobDynamics.force.</summary>
    public static IntPtr ForcePointer(LobForceFn force) => PointerTo(force);

    /// <summary>A few words for a log.</summary>
    public static string Text(this LobStatus status) => Marshal.PtrToStringAnsi(StatusText(status));

    /// <summary>Flies a missile for one tick, without steering.</summary>
    public static LobStatus MissileStep(ref LobMissile missile) => MissileStep(ref missile, IntPtr.Zero);

    [DllImport(Library, EntryPoint = "lob_missile_step", CallingConvention = Cdecl)]
    static extern LobStatus MissileStep(ref LobMissile missile, IntPtr target);

    static IntPtr PointerTo(Delegate callback)
    {
        GCHandle.Alloc(callback);
        return Marshal.GetFunctionPointerForDelegate(callback);
    }

#if LOB_SPANS
    static int CountWithRoom(int count, int room)
    {
        if (room < count)
            throw new ArgumentException($"{count} results do not fit into a span of {room}");
        return count;
    }

    /// <summary>Sorts projectiles so that each agent finds those near it quickly. The scan lives in <c>memory</c>, with
    /// its own copy of them, until the next scan there takes its place.</summary>
    public static LobStatus ScanBuild(out LobScan scan, LobMemory memory, ReadOnlySpan<LobProjectile> projectiles,
                                      float horizon)
    {
        UIntPtr size = ScanSize(projectiles.Length);
        IntPtr room = memory.Keep("a scan", projectiles, (int)size);
        IntPtr copy = room + LobMemory.Aligned((int)size);
        return ScanBuild(out scan, room, size, copy, projectiles.Length, horizon);
    }
#endif
}

#if LOB_SPANS
/// <summary>Room that stays in place, for one array that lob points into: a scan's projectiles, a world's solids or
/// allies, a target's legs, or an agent's missiles. Keep one for each, use it again every frame, and dispose of it at the end.</summary>
public sealed class LobMemory : IDisposable
{
    // A struct may still point into a block that was outgrown, so all stay pinned. Each is twice the one before.
    readonly System.Collections.Generic.List<GCHandle> blocks = new System.Collections.Generic.List<GCHandle>();
    byte[] latest;
    string use;

    internal static int Aligned(int size) => (size + 7) & ~7;

    // The items follow the spare bytes, so an older scan finds the newer one at its own address, and not rubbish.
    internal IntPtr Keep<T>(string purpose, ReadOnlySpan<T> items, int spare = 0)
        where T : struct
    {
        if (use != null && use != purpose)
            throw new InvalidOperationException($"This LobMemory holds {use}. Make another for {purpose}.");
        use = purpose;
        ReadOnlySpan<byte> bytes = MemoryMarshal.AsBytes(items);
        int size = checked(Aligned(spare) + bytes.Length);
        if (latest == null || latest.Length < size)
        {
            latest = new byte[Math.Max(size, latest == null ? 0 : 2 * latest.Length)];
            blocks.Add(GCHandle.Alloc(latest, GCHandleType.Pinned));
        }
        bytes.CopyTo(latest.AsSpan(Aligned(spare)));
        return blocks[blocks.Count - 1].AddrOfPinnedObject();
    }

    public void Dispose()
    {
        blocks.ForEach(block => block.Free());
        blocks.Clear();
        latest = null;
        use = null;
    }
}

public partial struct LobWorld
{
    /// <summary>Sets <c>solids</c> and their count to a copy in <c>memory</c>.</summary>
    public void SetSolids(LobMemory memory, ReadOnlySpan<LobCollider> items)
    {
        solids = memory.Keep("solids", items);
        solidCount = items.Length;
    }

    /// <summary>Sets <c>allies</c> and their count to a copy in <c>memory</c>.</summary>
    public void SetAllies(LobMemory memory, ReadOnlySpan<LobCollider> items)
    {
        allies = memory.Keep("allies", items);
        allyCount = items.Length;
    }
}

public partial struct LobTarget
{
    /// <summary>Sets <c>legs</c> and their count to a copy in <c>memory</c>.</summary>
    public void SetLegs(LobMemory memory, ReadOnlySpan<LobProjectile> items)
    {
        legs = memory.Keep("a target's legs", items);
        legCount = items.Length;
    }
}

public partial struct LobAgent
{
    /// <summary>Sets <c>missiles</c> and their count to a copy in <c>memory</c>.</summary>
    public void SetMissiles(LobMemory memory, ReadOnlySpan<LobMissile> items)
    {
        missiles = memory.Keep("missiles", items);
        missileCount = items.Length;
    }
}
#endif

// ---- The rest is generated from the C headers by src/bindings/generator/generate. ----
// clang-format off

/// <summary>What came of a call. Compare it by name, never as true or false. A negative status means bad input, and the
/// rest of the result is then zero. Any call can return one, so the functions list only their other statuses. A
/// function that has no status returns, for bad input, a value that every later call refuses. An event whose time or
/// place is too large for a float never happens.</summary>
public enum LobStatus
{
    /// <summary>no root, no contact, nothing to dodge; so a zeroed result is harmless</summary>
    None = 0,
    /// <summary>found</summary>
    Ok = 1,
    /// <summary>no shot meets the target</summary>
    OutOfReach = 2,
    /// <summary>a shot would, but after its lifetime or the target's path</summary>
    TooLate = 3,
    /// <summary>no move clears every threat</summary>
    Trapped = 4,
    /// <summary>0x^2 + 0x + 0</summary>
    EveryX = 5,
    /// <summary>the world is in the way of every shot</summary>
    Blocked = 6,
    /// <summary>the mount cannot point along any shot</summary>
    PastLimits = 7,
    /// <summary>the array or the work allowed ran out; a path's legs so far are right</summary>
    CutShort = 8,
    /// <summary>NaN or infinity; only a limit, such as a horizon or a lifetime, may be +infinity</summary>
    NotFinite = -1,
    /// <summary>a negative speed, size, count or horizon</summary>
    Negative = -2,
    /// <summary>an impossible tick or damping</summary>
    BadPhysics = -3,
    /// <summary>null, an unknown arc, a zero normal, unsorted times, a value out of range</summary>
    BadArgument = -4,
    /// <summary>the caller's memory is too small</summary>
    NoRoom = -5,
}

public enum LobFit
{
    /// <summary>position and velocity: the steadier under noise</summary>
    Linear = 0,
    /// <summary>acceleration too</summary>
    Quadratic = 1,
}

/// <summary>How the calls that take a target's path treat a leg.</summary>
public enum LobLegKind
{
    /// <summary>as Lob.Engage describes</summary>
    Plain = 0,
    /// <summary>from Lob.Forecast: it is kept on floors and out of walls</summary>
    Forecast = 1,
    /// <summary>from Lob.BestShot: a point to aim at, whatever the world and targetShape say</summary>
    Spot = 2,
}

/// <summary>Why lob asks, so that glass can stop shots but not sight, and a navigation mesh can answer moves.</summary>
public enum LobSweepKind
{
    /// <summary>does the level stop this shot?</summary>
    Shot = 0,
    /// <summary>can an agent's centre go from here to there?</summary>
    Move = 1,
    /// <summary>can an agent see that shot?</summary>
    Sight = 2,
    /// <summary>can a blast reach that place?</summary>
    Blast = 3,
    /// <summary>a cast downwards, to find the floor</summary>
    Floor = 4,
}

/// <summary>How a missile steers. At the start of each tick, r runs from it to its target, v is its velocity, and w the
/// target's. Its aim point is at r + lead x w x |r| / |v|.</summary>
public enum LobGuidance
{
    /// <summary>lob's own: it leads, allows for gravity, and makes room to turn instead of circling</summary>
    Intercept = 0,
    /// <summary>v turns towards the aim point, as by Unity's RotateTowards</summary>
    Turn = 1,
    /// <summary>it accelerates towards the aim point, as in Unreal; this needs an <c>acceleration</c></summary>
    Pull = 2,
    /// <summary>proportional navigation: v turns about r x (w - v), at gain x |r x (w - v)| / |r|^2</summary>
    Navigate = 3,
}

/// <summary>Many shots meet the same target, and the arc says which one you want. "Up" is against the launcher's
/// acceleration, so wind in that tilts it. The apex, angle, ground speed and rise arcs need an acceleration. Speeds and
/// angles are the barrel's: what the shot inherits from the shooter is added afterwards.</summary>
public enum LobArc
{
    /// <summary>At launcher.speed: the first meeting</summary>
    Low = 0,
    /// <summary>At launcher.speed: the last</summary>
    High = 1,
    /// <summary>At the speed that it takes, up to launcher.speed, and without thrust. arcValue is: the time of
    /// flight</summary>
    Time = 2,
    /// <summary>At the speed that it takes, up to launcher.speed, and without thrust. arcValue is: the apex's height
    /// above the higher of muzzle and meeting point</summary>
    Apex = 3,
    /// <summary>At the speed that it takes, up to launcher.speed, and without thrust. arcValue is: the barrel's
    /// elevation, from -pi/2 to pi/2 radians</summary>
    Angle = 4,
    /// <summary>At the speed that it takes, up to launcher.speed, and without thrust. arcValue is: the horizontal part
    /// of the muzzle speed</summary>
    GroundSpeed = 5,
    /// <summary>At the speed that it takes, up to launcher.speed, and without thrust. arcValue is: ignored: the least
    /// speed. Without gravity, the least that arrives within the lifetime</summary>
    Slowest = 6,
    /// <summary>With a second choice: The low arc; but where Lob.Engage finds that barred, the least time of flight at
    /// up to launcher.speed.</summary>
    Soonest = 7,
    /// <summary>With a second choice: The low arc; but where Lob.Engage finds that barred, another at launcher.speed,
    /// such as the high one.</summary>
    Either = 8,
    /// <summary>At the speed that it takes, as above. arcValue is: the upward part of the muzzle speed; it hits on its
    /// way down: a jump to a ledge</summary>
    Rise = 9,
    /// <summary>At the speed that it takes, as above. arcValue is: the shot's speed as it meets the target: a
    /// pass</summary>
    Arrival = 10,
}

/// <summary>The order of a game's own loop. Accelerate: v += a * dt. Damp: v *= keep. Move: p += v * dt.</summary>
public enum LobStepOrder
{
    AccelerateDampMove = 0,
    DampAccelerateMove = 1,
    AccelerateMoveDamp = 2,
    DampMoveAccelerate = 3,
    MoveAccelerateDamp = 4,
    MoveDampAccelerate = 5,
}

/// <summary>What a call that fills your array returns. It wrote <c>count</c> items, of the <c>total</c> that it
/// found.</summary>
public partial struct LobList
{
    public LobStatus status;
    public int count;
    public int total;
}

public partial struct LobVec3
{
    public float x;
    public float y;
    public float z;
}

/// <summary>All zero: no rotation. It need not be unit.</summary>
public partial struct LobQuat
{
    public float x;
    public float y;
    public float z;
    public float w;
}

/// <summary>Zeroed: a vacuum in continuous time. Otherwise take one from Lob.PhysicsDrag or Lob.PhysicsPhysx and its
/// like. The fields are private. A body that an engine steps follows a smooth path with linear drag, whose velocity is
/// v (1 + velocityGain) + a * headStart and whose acceleration is a (1 + accelerationGain).</summary>
public partial struct LobPhysics
{
    private float drag;
    private float velocityGain;
    private float headStart;
    private float accelerationGain;
    private float tick;
    private float maxSpin;
}

public partial struct LobBody
{
    public LobVec3 position;
    public LobVec3 velocity;
    /// <summary>constant: gravity, wind, thrust</summary>
    public LobVec3 acceleration;
    public LobPhysics physics;
}

/// <summary>A place at a time from now; the past is negative.</summary>
public partial struct LobWaypoint
{
    public float time;
    public LobVec3 position;
}

public partial struct LobMotion
{
    /// <summary>LobStatus.None: no snapshots</summary>
    public LobStatus status;
    /// <summary>as it is now, in a vacuum</summary>
    public LobBody body;
}

public partial struct LobApproach
{
    public LobStatus status;
    /// <summary>the earliest with that distance</summary>
    public float time;
    /// <summary>between the two centres</summary>
    public float distance;
}

/// <summary>Centred on its body. It keeps its rotation while it moves. Zeroed: a point.</summary>
public partial struct LobShape
{
    public LobVec3 halfExtents;
    public float radius;
    public LobQuat rotation;
}

public partial struct LobProjectile
{
    /// <summary>its state when it appears</summary>
    public LobBody body;
    public float radius;
    /// <summary>until it appears; negative counts as 0</summary>
    public float delay;
    /// <summary>from then on; 0: no limit; negative: already gone</summary>
    public float lifetime;
    /// <summary>read by the scan and Lob.Steer alone</summary>
    public uint layers;
    /// <summary>the radius of its explosion, where the world or its lifetime ends it; 0: none. Lob.Predict and
    /// Lob.Steer heed it. Lob.Impact and the scan answer for the shot alone</summary>
    public float blast;
    /// <summary>the part of its acceleration that a LobDynamics' <c>burn</c> ends; Lob.ShotProjectile sets it</summary>
    public LobVec3 thrust;
    /// <summary>of a forecast: what keeps its target on floors; Lob.Forecast sets it</summary>
    public LobVec3 gravity;
    /// <summary>leave it as lob set it</summary>
    public LobLegKind kind;
}

public partial struct LobCollider
{
    public LobBody body;
    public LobShape shape;
}

public partial struct LobHit
{
    /// <summary>LobStatus.Ok: it hits. LobStatus.None: it misses</summary>
    public LobStatus status;
    /// <summary>from now until first contact</summary>
    public float time;
    /// <summary>the projectile's centre then</summary>
    public LobVec3 position;
    /// <summary>unit, from the collider towards the projectile</summary>
    public LobVec3 normal;
    /// <summary>the projectile's then, relative to the collider</summary>
    public LobVec3 velocity;
}

public partial struct LobSweep
{
    public LobSweepKind kind;
    /// <summary>the ends of the ball's straight way; never the same point</summary>
    public LobVec3 from;
    /// <summary>the ends of the ball's straight way; never the same point</summary>
    public LobVec3 to;
    /// <summary>0 is a ray; for a move, it is the agent's half-width</summary>
    public float radius;
}

/// <summary>Zeroed is an empty world.</summary>
public partial struct LobWorld
{
    /// <summary>all behind this plane is solid; a zero normal: no ground</summary>
    public LobVec3 groundPoint;
    /// <summary>all behind this plane is solid; a zero normal: no ground</summary>
    public LobVec3 groundNormal;
    /// <summary>a few walls, as they are now; they may move</summary>
    public IntPtr solids;
    public int solidCount;
    /// <summary>nonzero: a blast spares what it cannot see</summary>
    public int stopsBlasts;
    /// <summary>the game's own level, which stands still; may be null</summary>
    public IntPtr sweep;
    /// <summary>handed to <c>sweep</c></summary>
    public IntPtr context;
    /// <summary>Characters that every aimed shot and its blast spare, and that a dodge keeps clear of. They hide
    /// nothing and shelter no one. One with gravity stays on the floor, as a target does.</summary>
    public IntPtr allies;
    public int allyCount;
    /// <summary>Which of them is asking, so that one array serves a squad. null: the one whose shape holds the pivot or
    /// the agent's centre, if any. Its own shot passes through it, but its own blast spares it too.</summary>
    public IntPtr self;
    /// <summary>in a 2D game, the screen's normal: no answer leaves that plane</summary>
    public LobVec3 planeNormal;
}

/// <summary>Wholly zeroed: the path ends at its first contact. The manual's page on engines has each engine's numbers.
/// With <c>scrape</c> and no <c>friction</c>, a body lies still when its hops have died away; one that never hops
/// slides, with <c>scrape</c> as its friction. A ball on a level floor rolls for ever, unless it has damping or
/// <c>spinDrag</c>.</summary>
public partial struct LobBounce
{
    /// <summary>the most bounces; the contact after them ends the path. 0: no limit</summary>
    public int limit;
    /// <summary>the fraction of the speed into the surface that comes back, from 0 to 1</summary>
    public float restitution;
    /// <summary>the fraction of the speed along the surface that each bounce takes, as in Unreal or Quake</summary>
    public float scrape;
    /// <summary>slower than this after a bounce on a slope of up to 78 degrees, it lies still</summary>
    public float stopSpeed;
    /// <summary>Coulomb's coefficient, as in a rigid-body engine</summary>
    public float friction;
    /// <summary>in mass x radius^2: 0.4 for a ball, 0.5 for a disc; 0: it does not spin</summary>
    public float inertia;
    /// <summary>at the start, in radians a second</summary>
    public LobVec3 spin;
    /// <summary>the spin's own damping, per second</summary>
    public float spinDrag;
    /// <summary>striking slower than this, it slides or rolls; so does a hop lower than the tolerance</summary>
    public float settleSpeed;
}

/// <summary>What moves a body beyond its acceleration and physics. Zeroed is nothing. Each tick turns the velocity,
/// drives it, adds the acceleration, the air's and the force's, and caps the speed. The body's physics then steps that
/// change. The air's drag is taken from the velocity at the tick's start. A body that slides or rolls is followed in
/// continuous time.</summary>
public partial struct LobDynamics
{
    /// <summary>per unit of length: it accelerates by -airDrag |v - wind| (v - wind)</summary>
    public float airDrag;
    /// <summary>the air's velocity</summary>
    public LobVec3 wind;
    /// <summary>the velocity turns about this, at its length in radians a second</summary>
    public LobVec3 turn;
    /// <summary>acceleration along the velocity; negative brakes until it stands</summary>
    public float drive;
    /// <summary>0: none</summary>
    public float topSpeed;
    /// <summary>the game's tick; 0: that of the body's physics, if any. Two that differ are refused</summary>
    public float dt;
    public LobBounce bounce;
    /// <summary>how far the legs may stray, and an aimed shot keeps from your level; 0: 6 mm in 100 m</summary>
    public float tolerance;
    /// <summary>how long <c>drive</c> and a launcher's thrust last, in whole ticks if any; 0: the whole
    /// flight</summary>
    public float burn;
    /// <summary>may be null</summary>
    public IntPtr force;
    /// <summary>handed to <c>force</c></summary>
    public IntPtr context;
}

public partial struct LobPrediction
{
    /// <summary>LobStatus.Ok; LobStatus.None: it does not exist before the horizon; or LobStatus.CutShort</summary>
    public LobStatus status;
    /// <summary>legs written, and needed; a shorter array gets the first of them</summary>
    public int count;
    /// <summary>legs written, and needed; a shorter array gets the first of them</summary>
    public int total;
    /// <summary>the contact that ended the path, or LobStatus.None</summary>
    public LobHit end;
}

public partial struct LobSeeker
{
    public LobGuidance guidance;
    /// <summary>the most, in radians a second; 0: no such limit</summary>
    public float turnRate;
    /// <summary>the most that steering gives; 0: no such limit</summary>
    public float acceleration;
    /// <summary>0: at the target; 1: a full lead</summary>
    public float lead;
    /// <summary>0: 3</summary>
    public float gain;
    /// <summary>the ages between which it steers; an end of 0: never</summary>
    public float start;
    /// <summary>the ages between which it steers; an end of 0: never</summary>
    public float end;
    /// <summary>it steers only while the target is in this cone about v; the whole angle; 0: all round</summary>
    public float fieldOfView;
    /// <summary>it steers for the target + loft x their distance, less and less as it nears: (0, 0.5, 0) clears a
    /// wall</summary>
    public LobVec3 loft;
}

/// <summary>Its body is as it is now. Its lifetime, its burn and its seeker's start and end count from the launch, and
/// never change. It needs a tick, from shot.body.physics or dynamics.dt. In each it steers first, and then moves as
/// Lob.Predict's bodies do. It does not bounce.</summary>
public partial struct LobMissile
{
    public LobProjectile shot;
    public LobDynamics dynamics;
    public LobSeeker seeker;
    /// <summary>since the launch</summary>
    public float age;
}

/// <summary>Zeroed: a scan of nothing.</summary>
public partial struct LobScan
{
    /// <summary>bad projectiles left out</summary>
    public int skipped;
    private LobStatus refusal;
    private IntPtr grid;
}

public partial struct LobScanHit
{
    /// <summary>into the projectiles</summary>
    public int index;
    public float time;
}

/// <summary>With any of the first three, the agent is a car, a ship or a plane. In each step its controller:
/// <para>1. turns its heading towards the velocity asked for, about <c>up</c> if it has one, at no more than turnRate,
/// speed / turnRadius and grip / speed;</para>
/// <para>2. moves its speed towards the length asked for, within minSpeed and agent.speed, by agent.acceleration or
/// braking;</para>
/// <para>3. moves along its heading. It never reverses, jumps, crouches or dashes. Its shape turns with it, so
/// Lob.Steer takes any but an upright capsule as the sphere that holds it.</para></summary>
public partial struct LobVehicle
{
    /// <summary>radians a second: a tank, a ship; 0: no such limit</summary>
    public float turnRate;
    /// <summary>its tightest circle: a car</summary>
    public float turnRadius;
    /// <summary>the most sideways acceleration: tyres, or a plane's wings; 0: no such limit</summary>
    public float grip;
    /// <summary>0: as agent.acceleration</summary>
    public float braking;
    /// <summary>a plane cannot stop</summary>
    public float minSpeed;
    /// <summary>read only while it stands, and needed then; otherwise its velocity tells</summary>
    public LobVec3 heading;
}

/// <summary>A dodge roll or a dash, on the floor or in free flight. It starts in the step in which the steering's
/// <c>dash</c> is set. For <c>duration</c>, to the nearest whole step, the agent moves at <c>speed</c> along that
/// steering's velocity, whatever it is asked. Then its velocity is cut to at most agent.speed. The game keeps the last
/// two fields current, so it may refuse a dash or end one early.</summary>
public partial struct LobDash
{
    /// <summary>0: it has no dash</summary>
    public float speed;
    public float duration;
    /// <summary>nothing hurts it for this long from the start</summary>
    public float invulnerable;
    /// <summary>until it may start one; 0: it may now</summary>
    public float wait;
    /// <summary>of the dash that it is in; 0: it is in none</summary>
    public float left;
}

/// <summary>Set <c>self</c>, <c>speed</c>, <c>up</c> and what else you need; every other zero is a sensible
/// default.</summary>
public partial struct LobAgent
{
    /// <summary>its real velocity, its gravity, and its standing shape and centre, even while it crouches</summary>
    public LobCollider self;
    /// <summary>the velocity that it wants when left in peace</summary>
    public LobVec3 wish;
    /// <summary>it runs square to this; zero: it flies freely, without gravity</summary>
    public LobVec3 up;
    /// <summary>the most that a dodge asks for</summary>
    public float speed;
    /// <summary>towards the velocity asked for; 0 or Lob.Forever: at once</summary>
    public float acceleration;
    /// <summary>the same off the floor, but 0: no control</summary>
    public float airAcceleration;
    /// <summary>how far it can fall; 0 on the floor, or at rest under 2% of its height</summary>
    public float altitude;
    /// <summary>upwards; 0: it cannot jump</summary>
    public float jumpSpeed;
    /// <summary>how much it can lower its top, at once; 0: it cannot</summary>
    public float crouch;
    /// <summary>0: it crouches only where it stops</summary>
    public float crouchSpeed;
    /// <summary>how far a dodge may take it from its spot, or from the line of its wish; 0: no limit</summary>
    public float reach;
    /// <summary>near misses this close are dodged too, where that is possible</summary>
    public float margin;
    /// <summary>The side to dodge to, such as towards cover. One who stands goes up to three times as far to dodge that
    /// way. One who moves takes it if it is about as good.</summary>
    public LobVec3 prefer;
    /// <summary>zero: it looks all round</summary>
    public LobVec3 facing;
    /// <summary>the view cone's whole angle, in radians; 0: all round</summary>
    public float fieldOfView;
    /// <summary>of its sight; 0: no limit</summary>
    public float range;
    /// <summary>from first seeing a threat until it may act</summary>
    public float reaction;
    /// <summary>projectiles that share a bit with this are no threat, such as its own side's</summary>
    public uint ignoreLayers;
    /// <summary>the highest step that it takes, up or down; 0: a quarter of its height. A deeper drop is a
    /// ledge</summary>
    public float step;
    /// <summary>the steepest floor that it walks, in radians; 0: 45 degrees</summary>
    public float slope;
    public LobVehicle vehicle;
    /// <summary>those that home on it, and that it knows of</summary>
    public IntPtr missiles;
    public int missileCount;
    /// <summary>How far away it means to stop, such as at a post. Leave it 0 for a patrol or a chase. With it, an agent
    /// whose goal lies in a fire waits at the edge.</summary>
    public float stopDistance;
    /// <summary>Per second, for a controller with friction, drag or a lerp. It needs an <c>acceleration</c>. With w the
    /// velocity asked for, u its direction and h the step, the velocity v on the floor, or in free flight, becomes:
    /// <para>1. v *= 1 - damping x h;</para>
    /// <para>2. v += u x min(acceleration x h x |w| / speed, |w| - v.u), if that is positive. The manual's page on
    /// engines says what to set for each controller. A vehicle ignores this and <c>braking</c>.</para></summary>
    public float damping;
    /// <summary>Asked to stand, it slows by this: on top of any damping, or without damping instead of
    /// <c>acceleration</c>. 0: no such rule.</summary>
    public float braking;
    public LobDash dash;
}

/// <summary>What one agent has noticed and decided. Zero it at first. It holds no pointers, so a rollback may copy it;
/// it is no format to save.</summary>
[StructLayout(LayoutKind.Sequential, Size = 1536)]
public partial struct LobMind
{
    private uint opaque0;
}

public partial struct LobSteering
{
    /// <summary>LobStatus.None: follow the wish. LobStatus.Ok: a safe dodge. LobStatus.Trapped: the least
    /// harm</summary>
    public LobStatus status;
    /// <summary>ask the character's controller for this</summary>
    public LobVec3 velocity;
    /// <summary>nonzero: jump now</summary>
    public int jump;
    /// <summary>nonzero: be crouched</summary>
    public int crouch;
    /// <summary>what it is dodging: an index into the scan, or on from its end into the missiles; -1: none</summary>
    public int threat;
    /// <summary>nonzero: start the dash now, along <c>velocity</c></summary>
    public int dash;
}

public partial struct LobShot
{
    public LobStatus status;
    /// <summary>from now until they meet</summary>
    public float time;
    /// <summary>where the target is then</summary>
    public LobVec3 point;
    /// <summary>unit: where the barrel points</summary>
    public LobVec3 direction;
    /// <summary>where to spawn the shot</summary>
    public LobVec3 origin;
    /// <summary>what to set on it, in the world</summary>
    public LobVec3 velocity;
    /// <summary>from shot to target at <c>time</c>; 0 when they meet</summary>
    public float miss;
    /// <summary>from now until it leaves, a turret's wait included</summary>
    public float delay;
}

/// <summary>Set <c>speed</c> and what else you need, and leave the rest zero.</summary>
public partial struct LobLauncher
{
    /// <summary>the pivot</summary>
    public LobVec3 position;
    /// <summary>at the muzzle; Lob.Forever with the low arc is a beam, and 0 drops the shot</summary>
    public float speed;
    /// <summary>the shot's: gravity, wind</summary>
    public LobVec3 acceleration;
    /// <summary>the shot's</summary>
    public LobPhysics physics;
    public LobArc arc;
    public float arcValue;
    /// <summary>the pivot's; it carries the pivot during delay</summary>
    public LobVec3 velocity;
    /// <summary>the fraction of velocity that the shot keeps</summary>
    public float inherit;
    /// <summary>the shot's acceleration along the barrel, as for a rocket; negative brakes</summary>
    public float thrust;
    /// <summary>pivot to muzzle</summary>
    public float barrel;
    /// <summary>until the shot leaves; negative counts as 0</summary>
    public float delay;
    /// <summary>of flight; 0: no limit</summary>
    public float lifetime;
    /// <summary>the shot's; handed on by Lob.ShotProjectile</summary>
    public float radius;
    /// <summary>the radius of its explosion; handed on too, and Lob.Engage keeps it off allies</summary>
    public float blast;
}

public partial struct LobPursuit
{
    public LobStatus status;
    /// <summary>ask the controller for this, or make it the agent's wish for Lob.Steer</summary>
    public LobVec3 velocity;
    /// <summary>until it gets there</summary>
    public float time;
    /// <summary>where the target is then</summary>
    public LobVec3 point;
}

public partial struct LobRoots
{
    /// <summary>LobStatus.Ok, LobStatus.None or LobStatus.EveryX</summary>
    public LobStatus status;
    public int count;
    /// <summary>ascending</summary>
    public float x0, x1;
}

/// <summary>Shifted by direction * distance, with its motion kept, <c>self</c> is missed.</summary>
public partial struct LobSidestep
{
    public LobStatus status;
    /// <summary>unit; square to the relative velocity at impact and to planeNormal</summary>
    public LobVec3 direction;
    /// <summary>within a few percent of the least that clears</summary>
    public float distance;
    /// <summary>until the hit</summary>
    public float time;
}

public partial struct LobMarksman
{
    /// <summary>from 0, no lead and the whole spread, to 1, which is Lob.Aim</summary>
    public float skill;
    /// <summary>the largest error at skill 0, in radians up to pi</summary>
    public float spread;
    /// <summary>the error turns the barrel about this, such as +z in 2D; zero: any way</summary>
    public LobVec3 planeNormal;
}

/// <summary>A turret whose yaw axis passes through launcher.position; the guide has a picture. Zeroed: it points
/// anywhere at once. Angles are in radians, and limits that can only be degrees are refused. Yaw turns <c>forward</c>
/// towards up x forward, and pitch turns it towards <c>up</c>. In 2D, <c>up</c> is the screen's normal. Offsets, limits
/// and rates need both <c>forward</c> and <c>up</c>. For a gun that faces backwards, give yaw limits such as 2.5 to
/// 3.8. To lock an axis, give it a tiny range. The barrel never pitches over backwards.</summary>
public partial struct LobMount
{
    /// <summary>the hull's, now</summary>
    public LobQuat rotation;
    /// <summary>the hull's, in the world, in radians a second; it adds nothing to the shot's velocity</summary>
    public LobVec3 spin;
    /// <summary>where the barrel points at zero yaw and pitch, in the hull's axes</summary>
    public LobVec3 forward;
    /// <summary>the yaw axis, in the hull's axes</summary>
    public LobVec3 up;
    /// <summary>from the pivot to the pitch axis, in the hull's axes at zero yaw</summary>
    public LobVec3 trunnion;
    /// <summary>from there to the barrel's start, at zero yaw and pitch</summary>
    public LobVec3 bore;
    /// <summary>now</summary>
    public float yaw;
    /// <summary>now</summary>
    public float pitch;
    /// <summary>a pair that is both zero: no limit. Yaw's may pass pi</summary>
    public float yawMin;
    /// <summary>a pair that is both zero: no limit. Yaw's may pass pi</summary>
    public float yawMax;
    /// <summary>a pair that is both zero: no limit. Yaw's may pass pi</summary>
    public float pitchMin;
    /// <summary>a pair that is both zero: no limit. Yaw's may pass pi</summary>
    public float pitchMax;
    /// <summary>per second; 0 or Lob.Forever: at once</summary>
    public float yawRate;
    /// <summary>per second; 0 or Lob.Forever: at once</summary>
    public float pitchRate;
    /// <summary>Lob.TurretStep keeps this, so that just one frame fires at a target that flashes past</summary>
    public float lastDt;
}

public partial struct LobWeapon
{
    public LobLauncher launcher;
    /// <summary>the shot's; only Lob.Throw and Lob.Ricochet read <c>bounce</c></summary>
    public LobDynamics dynamics;
    public LobMount mount;
    /// <summary>a shot that strikes the world this near the meeting point has arrived</summary>
    public float arrival;
    /// <summary>a shot needs a clear way only until it touches this; zeroed: a point</summary>
    public LobShape targetShape;
    /// <summary>the fraction of a blast's damage that is lost at its edge; 0: none; 1: all, linearly</summary>
    public float falloff;
    /// <summary>Lob.Throw throws no slower; for a grenade launcher, set it to launcher.speed</summary>
    public float leastSpeed;
    /// <summary>an earlier answer's velocity, which Lob.Throw starts from: a steady, cheap preview</summary>
    public LobVec3 lastThrow;
}

/// <summary>The angles are worth turning to with any status but bad input. They point to where the turret can first
/// fire, such as where the target will leave a forbidden sector or come into range. With no such moment in sight, they
/// follow the target.</summary>
public partial struct LobSolution
{
    /// <summary>its time includes the wait</summary>
    public LobShot shot;
    /// <summary>for the mount to come round, on top of launcher.delay</summary>
    public float wait;
    /// <summary>where to turn, always within the limits. yaw - mount.yaw is the way round: never wrap it</summary>
    public float yaw;
    /// <summary>where to turn, always within the limits. yaw - mount.yaw is the way round: never wrap it</summary>
    public float pitch;
    /// <summary>nonzero: the status is LobStatus.Ok and <c>wait</c> is 0, so pull the trigger</summary>
    public int fire;
}

/// <summary>Someone to shoot at. Its path is kept in the world, as Lob.Engage keeps a target's.
/// <para>With an uncertainty u, the chance that it is within r of its path after t seconds is 1 / (1 + (u t^1.5 /
/// r)^2.3). So u is the median error after one second. A target with gravity strays along its floor, and any other in
/// all directions. None strays through a wall, or out of the world's plane. Targets stray
/// independently.</para></summary>
public partial struct LobTarget
{
    /// <summary>read if there are no legs: the target keeps this course</summary>
    public LobBody body;
    public LobShape shape;
    /// <summary>its path, such as a forecast; may be null</summary>
    public IntPtr legs;
    public int legCount;
    /// <summary>see Lob.ForecastUncertainty; 0: it keeps to its path</summary>
    public float uncertainty;
    /// <summary>of a full hit on it; 0: 1. Leave out a target that is worth nothing</summary>
    public float worth;
}

public partial struct LobOdds
{
    public LobStatus status;
    /// <summary>that the shot or its blast touches any target</summary>
    public float chance;
    /// <summary>expected: the sum over the targets of worth x the fraction of a full hit</summary>
    public float damage;
    /// <summary>the chance that it harms one of the world's allies, or the shooter. A shot that misses flies
    /// on</summary>
    public float risk;
}

public partial struct LobChoice
{
    /// <summary>its shot's status is the call's</summary>
    public LobSolution solution;
    /// <summary>of that shot</summary>
    public LobOdds odds;
    /// <summary>the index of the one that it should harm most; -1: none</summary>
    public int target;
    /// <summary>the point that it aims at; pass this to Lob.TurretStep as the target</summary>
    public LobProjectile aim;
}

public static partial class Lob
{
    /// <summary>An agent keeps this many projectiles in mind: those that would hit it, and then those that could touch
    /// it soonest.</summary>
    public const int SteerMaxThreats = 112;

    /// <summary>After its scan query, one call of Lob.Steer makes at most this many sweeps, and steps as Lob.Predict
    /// counts them. Then it goes with the best plan so far.</summary>
    public const int SteerMaxSweeps = 1024;

    /// <summary>After its scan query, one call of Lob.Steer makes at most this many sweeps, and steps as Lob.Predict
    /// counts them. Then it goes with the best plan so far.</summary>
    public const int SteerMaxSteps = 24576;

    /// <summary>An agent has at most this many missiles after it. Lob.Steer flies each ahead by up to this many
    /// seconds. It looks less far if together they would take over 1,440 ticks, where a tick by LobGuidance.Intercept
    /// counts three times.</summary>
    public const int SteerMaxMissiles = 16;

    /// <summary>An agent has at most this many missiles after it. Lob.Steer flies each ahead by up to this many
    /// seconds. It looks less far if together they would take over 1,440 ticks, where a tick by LobGuidance.Intercept
    /// counts three times.</summary>
    public const int SteerMissileSeconds = 6;

    /// <summary>One call looks at the target's path at most this many times, and makes at most 128 sweeps.</summary>
    public const int ChaseMaxLooks = 4096;

    /// <summary>Lob.MissileImpact looks this many ticks ahead at 60 Hz, which is 68 s. At a faster tick, up to 240 Hz,
    /// it looks as many seconds ahead. It makes at most two sweeps for each tick, and far fewer where the flight is
    /// straight.</summary>
    public const int MissileMaxTicks = 4096;

    /// <summary>A call with more targets than this is refused with LobStatus.BadArgument.</summary>
    public const int OddsMaxTargets = 64;

    /// <summary>One call of Lob.Predict makes at most this many legs, sweeps and steps. Then it answers
    /// LobStatus.CutShort. A step is the work of one tick, and all else that it does counts as so many steps.</summary>
    public const int PredictMaxLegs = 1024;

    /// <summary>One call of Lob.Predict makes at most this many legs, sweeps and steps. Then it answers
    /// LobStatus.CutShort. A step is the work of one tick, and all else that it does counts as so many steps.</summary>
    public const int PredictMaxSweeps = 8192;

    /// <summary>One call of Lob.Predict makes at most this many legs, sweeps and steps. Then it answers
    /// LobStatus.CutShort. A step is the work of one tick, and all else that it does counts as so many steps.</summary>
    public const int PredictMaxSteps = 49152;

    /// <summary>A forecast never has more legs than this.</summary>
    public const int ForecastMaxLegs = 32;

    /// <summary>A scan holds at most this many projectiles.</summary>
    public const int ScanMaxCount = 16777216;

    /// <summary>One call of Lob.Engage makes at most this many sweeps, and steps as Lob.Predict counts them. Then it
    /// answers LobStatus.CutShort.</summary>
    public const int EngageMaxSweeps = 4096;

    /// <summary>One call of Lob.Engage makes at most this many sweeps, and steps as Lob.Predict counts them. Then it
    /// answers LobStatus.CutShort.</summary>
    public const int EngageMaxSteps = 49152;

    /// <summary>A shot through air or under a force is flown tick by tick, for at most this many.</summary>
    public const int EngageMaxTicks = 65536;

    /// <summary>One call of Lob.Throw or Lob.Ricochet makes at most this many sweeps and steps. Then it goes with the
    /// best so far.</summary>
    public const int SearchMaxSweeps = 16384;

    /// <summary>One call of Lob.Throw or Lob.Ricochet makes at most this many sweeps and steps. Then it goes with the
    /// best so far.</summary>
    public const int SearchMaxSteps = 1048576;

    /// <summary>A few words for a log. Never null, and never to be freed.</summary>
    [DllImport(Library, EntryPoint = "lob_status_text", CallingConvention = Cdecl)]
    public static extern IntPtr StatusText(LobStatus status);

    /// <summary>A vector.</summary>
    [DllImport(Library, EntryPoint = "lob_v3", CallingConvention = Cdecl)]
    public static extern LobVec3 V3(float x, float y, float z);

    /// <summary>The physics of smooth linear drag: dv/dt = acceleration - drag * v. Calls refuse a negative
    /// drag.</summary>
    [DllImport(Library, EntryPoint = "lob_physics_drag", CallingConvention = Cdecl)]
    public static extern LobPhysics PhysicsDrag(float drag);

    /// <summary>The body as its engine will hold it after <c>time</c>. A negative time looks back. Values stop at the
    /// largest float.</summary>
    [DllImport(Library, EntryPoint = "lob_advance", CallingConvention = Cdecl)]
    public static extern LobBody Advance(ref LobBody body, float time);

    /// <summary>LobStatus.Ok, or why a query would refuse this body.</summary>
    [DllImport(Library, EntryPoint = "lob_body_check", CallingConvention = Cdecl)]
    public static extern LobStatus BodyCheck(ref LobBody body);

    /// <summary>Fits a body, as it is now, to past positions, by least squares.
    /// <para><c>snapshots</c> come oldest first, at any intervals. A velocity takes two distinct times, and an
    /// acceleration three; with fewer, it is left zero.</para>
    /// <para>LobStatus.Ok. LobStatus.None: there are no snapshots.</para></summary>
    [DllImport(Library, EntryPoint = "lob_estimate", CallingConvention = Cdecl)]
    public static extern LobMotion Estimate([In] LobWaypoint[] snapshots, int count, LobFit fit);

    /// <summary>Points along a body's curve, to draw it: at even times from now to <c>duration</c>, both ends included.
    /// <para><c>total</c> is how many points keep the lines between them within <c>tolerance</c> of the curve. A
    /// shorter array gets the whole curve, more coarsely. With no array, it only counts.</para></summary>
    [DllImport(Library, EntryPoint = "lob_trace", CallingConvention = Cdecl)]
    public static extern LobList Trace(ref LobBody body, float duration, float tolerance,
            [In, Out] LobWaypoint[] points, int capacity);

    /// <summary>The least distance from now to <c>horizon</c>, which may be Lob.Forever.</summary>
    [DllImport(Library, EntryPoint = "lob_closest_approach", CallingConvention = Cdecl)]
    public static extern LobApproach ClosestApproach(ref LobBody a, ref LobBody b, float horizon);

    /// <summary>A constructor that is given bad input returns a finite shape that every query refuses.</summary>
    [DllImport(Library, EntryPoint = "lob_sphere", CallingConvention = Cdecl)]
    public static extern LobShape Sphere(float radius);

    /// <summary><c>halfAxis</c> runs from the centre to the centre of one cap.</summary>
    [DllImport(Library, EntryPoint = "lob_capsule", CallingConvention = Cdecl)]
    public static extern LobShape Capsule(LobVec3 halfAxis, float radius);

    /// <summary>Set <c>radius</c> on the result to round its edges.</summary>
    [DllImport(Library, EntryPoint = "lob_box", CallingConvention = Cdecl)]
    public static extern LobShape Box(LobVec3 halfExtents, LobQuat rotation);

    /// <summary>An explosion: a still sphere that lasts an instant, <c>delay</c> from now.</summary>
    [DllImport(Library, EntryPoint = "lob_blast", CallingConvention = Cdecl)]
    public static extern LobProjectile Blast(LobVec3 center, float radius, float delay);

    /// <summary>The first contact of a projectile with a collider. No touch is missed or reported late. A projectile
    /// that appears already touching hits at that moment; if its centre is inside, the normal is that of the nearest
    /// face, or for a sphere against the velocity.
    /// <para>It looks from now until <c>horizon</c>, which may be 0 or Lob.Forever.</para>
    /// <para>LobStatus.Ok: it hits. LobStatus.None: it misses.</para></summary>
    [DllImport(Library, EntryPoint = "lob_impact", CallingConvention = Cdecl)]
    public static extern LobHit Impact(ref LobProjectile projectile, ref LobCollider collider, float horizon);

    /// <summary>Lob.Impact against a floor or a wall. All that lies behind <c>point</c> is solid. <c>normal</c> may
    /// have any length.</summary>
    [DllImport(Library, EntryPoint = "lob_impact_plane", CallingConvention = Cdecl)]
    public static extern LobHit ImpactPlane(ref LobProjectile projectile, LobVec3 point, LobVec3 normal, float horizon);

    /// <summary>Predicts a projectile's or a vehicle's path: through air, off surfaces, and to rest. The body is a
    /// ball, and spin gives no lift. Touching a surface is no contact unless the body moves into it. A body that comes
    /// to rest ends in a still leg, which lasts the rest of its lifetime. A body with no lifetime, blast or bounce that
    /// starts on a floor, moving along it, is a character: it follows floors and stairs, until it meets a wall.
    /// <para>The path ends at <c>horizon</c>, at the lifetime, or at the contact in <c>end</c>. If the start has a
    /// <c>blast</c>, the last leg is that explosion, unless the horizon comes first. <c>dynamics</c> and <c>world</c>
    /// may be zeroed. The other legs have the start's radius and layers; add the tolerance to that radius, and
    /// Lob.PathImpact reports every hit that the true path makes. With no array, it only counts.</para>
    /// <para>LobStatus.Ok.</para>
    /// <para>LobStatus.None: the body does not exist before the horizon.</para>
    /// <para>LobStatus.CutShort: the array is too short, or it reached a limit above. The legs so far are
    /// right.</para></summary>
    [DllImport(Library, EntryPoint = "lob_predict", CallingConvention = Cdecl)]
    public static extern LobPrediction Predict(ref LobProjectile start, ref LobDynamics dynamics, ref LobWorld world,
            float horizon, [In, Out] LobProjectile[] legs, int capacity);

    /// <summary>Turns waypoints into a path: a patrol, or the steps of your own simulation. The legs start now, and the
    /// last stands still for ever.
    /// <para>Waypoints come in time order, and may lie in the past. With a <c>tolerance</c> of 0 the path is straight
    /// between them. Otherwise it is a few curved legs that pass within the tolerance of each, and between two bulge by
    /// at most a sixteenth of their distance more.</para>
    /// <para>LobStatus.Ok. LobStatus.None: there are no waypoints. LobStatus.CutShort: the array holds only the first
    /// legs.</para></summary>
    [DllImport(Library, EntryPoint = "lob_path_through", CallingConvention = Cdecl)]
    public static extern LobList PathThrough([In] LobWaypoint[] waypoints, int count, float tolerance,
            [In, Out] LobProjectile[] legs, int capacity);

    /// <summary>The path to aim at, for a target that is known only by where it has been. A target that keeps a rule is
    /// followed exactly: steady, speeding up, braking, turning, weaving in a rhythm, or falling. Any other, such as a
    /// person, is expected to go on for about as long as it has kept a course so far.
    /// <para><c>snapshots</c> come oldest first, at negative times. About 3 s of them, 10 to 60 a second, is best. The
    /// newest 192 are used, and under 8 give a line. Pass <c>gravity</c> for a walker or a ball, and zero for a flyer.
    /// The path lasts until <c>horizon</c>. By itself it lands a jump at the height that it started from. Calls that
    /// take a world keep it on the real floors, and out of walls.</para>
    /// <para>LobStatus.Ok. LobStatus.None: there are no snapshots. LobStatus.CutShort: the array holds only the first
    /// legs.</para></summary>
    [DllImport(Library, EntryPoint = "lob_forecast", CallingConvention = Cdecl)]
    public static extern LobList Forecast([In] LobWaypoint[] snapshots, int count, LobVec3 gravity, float horizon,
            [In, Out] LobProjectile[] legs, int capacity);

    /// <summary>How far a target is likely to stray from Lob.Forecast's path for the same snapshots: the median error
    /// after one second. It is a LobTarget's <c>uncertainty</c>.
    /// <para>It is 0, or as small as the noise allows, for a target that has shown that it keeps a rule. One that has
    /// only just been seen counts as a person at its speed. For bad input it is -1, which LobTarget
    /// refuses.</para></summary>
    [DllImport(Library, EntryPoint = "lob_forecast_uncertainty", CallingConvention = Cdecl)]
    public static extern float ForecastUncertainty([In] LobWaypoint[] snapshots, int count, LobVec3 gravity);

    /// <summary>The body on a path at a time. Before the path starts or after it ends, the body at that end.</summary>
    [DllImport(Library, EntryPoint = "lob_path_at", CallingConvention = Cdecl)]
    public static extern LobBody PathAt([In] LobProjectile[] legs, int count, float time);

    /// <summary>Ages a path that you keep by <c>dt</c>, in place, and drops the legs that are over, a blast that has
    /// gone off too. Each call adds a float's rounding; to avoid that, leave the path as it is and add its age to the
    /// times that you ask about.
    /// <para>LobStatus.Ok. LobStatus.None: no leg is left.</para></summary>
    [DllImport(Library, EntryPoint = "lob_path_advance", CallingConvention = Cdecl)]
    public static extern LobList PathAdvance([In, Out] LobProjectile[] legs, int count, float dt);

    /// <summary>Lob.Impact for a shot on one path and <c>shape</c> on another. Each exists only during its legs. The
    /// radius of the target's legs plays no part.</summary>
    [DllImport(Library, EntryPoint = "lob_path_impact", CallingConvention = Cdecl)]
    public static extern LobHit PathImpact([In] LobProjectile[] shot, int shotCount, [In] LobProjectile[] target,
            int targetCount, ref LobShape shape, float horizon);

    /// <summary>Flies a missile for one tick, and adds that to its age. Without a target it does not steer. While the
    /// shot has a delay, a tick only shortens that.
    /// <para>LobStatus.Ok. LobStatus.None: its lifetime is over, and it has not moved.</para></summary>
    [DllImport(Library, EntryPoint = "lob_missile_step", CallingConvention = Cdecl)]
    public static extern LobStatus MissileStep(ref LobMissile missile, ref LobBody target);

    /// <summary>Will it connect? Finds the missile's first contact with <c>shape</c> on the target's path, exactly as
    /// Lob.MissileStep would fly it. Between two ticks it flies straight. The target keeps to the world's floors, as
    /// for Lob.Engage. <c>world</c> may be zeroed.
    /// <para>LobStatus.Ok: it hits.</para>
    /// <para>LobStatus.None: not within its lifetime, the target's path and <c>horizon</c>.</para>
    /// <para>LobStatus.Blocked: it strikes the world first, or an ally other than its shooter. This is that
    /// contact.</para>
    /// <para>LobStatus.CutShort: it is still flying after the most ticks.</para></summary>
    [DllImport(Library, EntryPoint = "lob_missile_impact", CallingConvention = Cdecl)]
    public static extern LobHit MissileImpact(ref LobMissile missile, [In] LobProjectile[] target, int count,
            ref LobShape shape, ref LobWorld world, float horizon);

    /// <summary>The bytes that Lob.ScanBuild needs, at any alignment: 66 for each projectile, and under 2 KiB more. It
    /// is 0 for a count above Lob.ScanMaxCount.</summary>
    [DllImport(Library, EntryPoint = "lob_scan_size", CallingConvention = Cdecl)]
    public static extern UIntPtr ScanSize(int count);

    /// <summary>Sorts projectiles so that each agent finds those near it quickly. Bad ones are left out, and counted in
    /// <c>skipped</c>.
    /// <para>The scan borrows <c>memory</c> and <c>projectiles</c> until its last query. It looks ahead until
    /// <c>horizon</c>, and is fastest with a short one.</para>
    /// <para>LobStatus.Ok. LobStatus.NoRoom: <c>size</c> is less than Lob.ScanSize. Queries repeat a
    /// refusal.</para></summary>
    [DllImport(Library, EntryPoint = "lob_scan_build", CallingConvention = Cdecl)]
    public static extern LobStatus ScanBuild(out LobScan scan, IntPtr memory, UIntPtr size, IntPtr projectiles,
            int count, float horizon);

    /// <summary>The projectiles that hit a collider, exactly as Lob.Impact would say: the soonest first, and ties by
    /// index.
    /// <para><c>reach</c> is added to the collider's radius. Projectiles that share a bit with <c>ignoreLayers</c> are
    /// passed over.</para>
    /// <para>LobStatus.Ok: there are hits, and a short array gets the soonest. LobStatus.None: there are
    /// none.</para></summary>
    [DllImport(Library, EntryPoint = "lob_scan_query", CallingConvention = Cdecl)]
    public static extern LobList ScanQuery(ref LobScan scan, ref LobCollider collider, float reach, uint ignoreLayers,
            [In, Out] LobScanHit[] hits, int capacity);

    /// <summary>Does what the agent's wish asks, as nearly as can be done unhurt. Call it once a frame, and hand its
    /// answer to the character's controller. It notices threats, waits out the reaction time, plans a few moves ahead,
    /// and improves that plan from call to call.
    /// <para>An agent that wishes to stand makes the least dodge. One that wishes to move keeps going: it weaves
    /// through fire, goes round a mine, and waits only where that gets it on sooner. It runs if that is enough, or else
    /// crouches, or else jumps, or else dashes. It finds no routes: a wall in the way of the wish is the game's
    /// business.</para>
    /// <para><c>threats</c> is a scan that you have built, or null. A horizon of 1 to 2 s suits most games. A shot with
    /// a <c>blast</c> is dodged with its splash, wherever in that tick the game sets it off. One that is inside the
    /// agent and leaving it, such as its own, is no threat. Put the legs of one shot next to each other. It also dodges
    /// agent.missiles, whatever the horizon. Each of those answers its move, so it may carry on for a while and break
    /// late.</para>
    /// <para><c>ids</c> names each projectile's shot. It may be null if shots keep their places in the scan.</para>
    /// <para><c>world</c> may be zeroed. Its solids and its sweep stop shots, sight and the agent, and are its floors:
    /// a dodge follows ramps and stairs, and keeps off ledges. Where they hold no floor, that is the ground plane, or
    /// else flat. It keeps clear of the world's allies.</para>
    /// <para><c>dt</c> is the time until the next call, and 0 in a paused game. lob takes each step of the controller
    /// to be:</para>
    /// <para>1. move the horizontal velocity towards the one asked for, by at most acceleration x the step; or as
    /// <c>damping</c> says;</para>
    /// <para>2. if <c>jump</c> is set, set the upward speed to jumpSpeed;</para>
    /// <para>3. add gravity, move by the velocity, and keep to the floor. The mind learns if the controller gets each
    /// answer a call late, or takes several steps for each.</para>
    /// <para>LobStatus.None: nothing that it has reacted to hits its wish within the horizon, and <c>velocity</c> is
    /// the wish. If the wish leads into a wall or off a ledge, it is safe whether the agent stops there or not.</para>
    /// <para>LobStatus.Ok: it is dodging. Nothing that it has reacted to hits its plan within the horizon, and the shot
    /// being dodged misses altogether.</para>
    /// <para>LobStatus.Trapped: it found no safe plan, and this one does least harm. Sooner hits are worse, and a
    /// blast's harm falls linearly from its centre to its edge. It would rather bump an ally than be hit. It searches
    /// again at every call.</para></summary>
    [DllImport(Library, EntryPoint = "lob_steer", CallingConvention = Cdecl)]
    public static extern LobSteering Steer(ref LobAgent agent, ref LobMind mind, ref LobScan threats, [In] uint[] ids,
            ref LobWorld world, float dt);

    /// <summary>The path that the last Lob.Steer planned for this agent's standing centre, to draw or to share. It
    /// keeps to the slope that the agent stands on. While it knows of no threat, that is its wish, whatever the walls.
    /// <para>LobStatus.Ok. LobStatus.None: the mind has not steered yet. LobStatus.CutShort: the array holds only the
    /// first legs.</para></summary>
    [DllImport(Library, EntryPoint = "lob_steer_path", CallingConvention = Cdecl)]
    public static extern LobList SteerPath(ref LobAgent agent, ref LobMind mind, [In, Out] LobProjectile[] legs,
            int capacity);

    /// <summary>Aims a launcher at a target's centre, by the launcher's arc. Of several shots that keep the arc's rule,
    /// it returns the earliest. A target inside the barrel is met as the shot leaves, with <c>origin</c> at the target.
    /// <para>LobStatus.Ok: they meet.</para>
    /// <para>LobStatus.TooLate: they would, but after the shot's lifetime. It holds that shot.</para>
    /// <para>LobStatus.OutOfReach: it holds the best miss, and <c>miss</c> says how far off that is.</para>
    /// <para>- For the low and high arcs, that is the shot that comes closest within its lifetime.</para>
    /// <para>- An arc that needs more speed keeps its direction, at full speed.</para>
    /// <para>- If no speed keeps the arc's rule, it is aimed as if the target stood still.</para></summary>
    [DllImport(Library, EntryPoint = "lob_aim", CallingConvention = Cdecl)]
    public static extern LobShot Aim(ref LobLauncher launcher, ref LobBody target);

    /// <summary>Lob.Aim for many pairs at once, on SIMD. It is fast for the low arc without thrust or delay, at targets
    /// with zeroed physics; other pairs cost what Lob.Aim does. A pair's result never depends on its neighbours.
    /// <para>Give one launcher for all targets, or one for each.</para>
    /// <para>LobStatus.Ok: each of <c>shots</c> has its own status, and is Lob.Aim's but for its last bits. One that is
    /// out of reach is zero but for its status.</para></summary>
    [DllImport(Library, EntryPoint = "lob_aim_batch", CallingConvention = Cdecl)]
    public static extern LobStatus AimBatch([In] LobLauncher[] launchers, int launcherCount, [In] LobBody[] targets,
            int count, [In, Out] LobShot[] shots);

    /// <summary>The lowest throw, at up to launcher.speed, that clears a wall and meets the target.
    /// <para><c>cover</c> is a point on top of the wall, which stands square across the throw. The throw clears it by
    /// launcher.radius. The launcher needs an acceleration and no thrust. Its arc is ignored.</para>
    /// <para>The statuses are Lob.Aim's. If no throw clears the wall, LobStatus.OutOfReach holds the
    /// highest.</para></summary>
    [DllImport(Library, EntryPoint = "lob_aim_over", CallingConvention = Cdecl)]
    public static extern LobShot AimOver(ref LobLauncher launcher, ref LobBody target, LobVec3 cover);

    /// <summary>The shot that leaves at full speed if the barrel points along <c>direction</c>, which may have any
    /// length. Use it for a preview. Its <c>time</c> and <c>point</c> are when and where it leaves.</summary>
    [DllImport(Library, EntryPoint = "lob_aim_along", CallingConvention = Cdecl)]
    public static extern LobShot AimAlong(ref LobLauncher launcher, LobVec3 direction);

    /// <summary>The projectile that a shot becomes, for Lob.Impact, Lob.Predict and the scan. A result that holds no
    /// shot, such as LobStatus.Trapped, gives one that hits nothing.
    /// <para>A projectile holds no LobDynamics, so Lob.Impact flies it without air. To ask whether a weapon's shot will
    /// hit, call Lob.ShotOdds.</para></summary>
    [DllImport(Library, EntryPoint = "lob_shot_projectile", CallingConvention = Cdecl)]
    public static extern LobProjectile ShotProjectile(ref LobLauncher launcher, ref LobShot shot);

    /// <summary>Once a frame: the quickest way to touch a target, which is a ball of its legs' radius. It keeps no
    /// state, and finds no routes. It heeds the agent's <c>damping</c> and <c>braking</c>. <c>dt</c> is the
    /// controller's step, and 0 in a paused game.
    /// <para>An agent with <c>up</c> stays on its floor, so a fielder runs to where the ball comes down. <c>world</c>
    /// may be zeroed, and gives only the floors and the plane. Without a floor, a walking target lands at the agent's
    /// own level.</para>
    /// <para>LobStatus.Ok: it gets there.</para>
    /// <para>LobStatus.OutOfReach: it cannot. <c>velocity</c> gets it as near as it can, at <c>time</c>.</para>
    /// <para>LobStatus.TooLate: the same, for a path that ends first.</para></summary>
    [DllImport(Library, EntryPoint = "lob_chase", CallingConvention = Cdecl)]
    public static extern LobPursuit Chase(ref LobAgent agent, [In] LobProjectile[] target, int count,
            ref LobWorld world, float dt);

    /// <summary>The same, to get the agent's centre to the target's and to move with it: to stop at a waypoint, to
    /// dock, or to keep formation. An agent with <c>up</c> leaves the height aside. Once it is there, <c>time</c> is 0,
    /// and <c>velocity</c> keeps it there.
    /// <para>A vehicle matches only the speed, and its <c>time</c> is an estimate. Within a quarter of its half-width
    /// it is there.</para></summary>
    [DllImport(Library, EntryPoint = "lob_arrive", CallingConvention = Cdecl)]
    public static extern LobPursuit Arrive(ref LobAgent agent, [In] LobProjectile[] target, int count,
            ref LobWorld world, float dt);

    /// <summary>Leads a target with a straight shot, and returns the earliest meeting.
    /// <para>The shot leaves <c>origin</c> now, at <c>speed</c>; Lob.Forever is a beam. The target keeps its
    /// velocity.</para>
    /// <para>LobStatus.Ok: they meet.</para>
    /// <para>LobStatus.OutOfReach: the target outruns the shot, which then points straight at it, with a time of 0.
    /// That includes a chase longer than 2^24 x distance / (both speeds added).</para></summary>
    [DllImport(Library, EntryPoint = "lob_intercept", CallingConvention = Cdecl)]
    public static extern LobShot Intercept(LobVec3 origin, float speed, LobVec3 targetPosition, LobVec3 targetVelocity);

    /// <summary>Solves a x^2 + b x + c = 0. <c>a</c> may be 0. The count of roots is exact, and each is within 1 ulp. A
    /// double root counts once.
    /// <para>LobStatus.Ok: one root or two. LobStatus.None: no real root that a float can hold. LobStatus.EveryX: all
    /// three are 0.</para></summary>
    [DllImport(Library, EntryPoint = "lob_solve_quadratic", CallingConvention = Cdecl)]
    public static extern LobRoots SolveQuadratic(float a, float b, float c);

    /// <summary>The least sidestep that makes one projectile miss. It goes to the side that <c>self</c> is already on,
    /// and away from the centre of a blast or a vertical drop. Within 0.4% of dead centre the side is a fixed one, so
    /// that rounding cannot make it flicker.
    /// <para>The step stays in the plane with <c>planeNormal</c>: pass "up" on the ground, +z in 2D, and zero in free
    /// flight. Hits after <c>horizon</c> do not count.</para>
    /// <para>LobStatus.Ok: step aside. LobStatus.None: it misses anyway. LobStatus.Trapped: no step is
    /// enough.</para></summary>
    [DllImport(Library, EntryPoint = "lob_dodge", CallingConvention = Cdecl)]
    public static extern LobSidestep Dodge(ref LobProjectile projectile, ref LobCollider self, LobVec3 planeNormal,
            float horizon);

    /// <summary>PhysX 4 and 5, and so Unity's 3D physics.</summary>
    [DllImport(Library, EntryPoint = "lob_physics_physx", CallingConvention = Cdecl)]
    public static extern LobPhysics PhysicsPhysx(float dt, float damping);

    /// <summary>Box2D 2.4, and so Unity's Rigidbody2D.</summary>
    [DllImport(Library, EntryPoint = "lob_physics_box2d_v2", CallingConvention = Cdecl)]
    public static extern LobPhysics PhysicsBox2dV2(float dt, float damping);

    /// <summary>Box2D 3. <c>substeps</c> is usually 4.</summary>
    [DllImport(Library, EntryPoint = "lob_physics_box2d_v3", CallingConvention = Cdecl)]
    public static extern LobPhysics PhysicsBox2dV3(float dt, int substeps, float damping);

    /// <summary>Godot 3 and 4. Pass the damping that acts on the body. With default settings that is its own plus the
    /// project's 0.1 in Godot 4, and in Godot 3 its own, or the project's if its own is -1. The manual's page on
    /// engines has the rest.</summary>
    [DllImport(Library, EntryPoint = "lob_physics_godot", CallingConvention = Cdecl)]
    public static extern LobPhysics PhysicsGodot(float dt, float damping);

    /// <summary><c>substeps</c> is Jolt's number of collision steps.</summary>
    [DllImport(Library, EntryPoint = "lob_physics_jolt", CallingConvention = Cdecl)]
    public static extern LobPhysics PhysicsJolt(float dt, int substeps, float damping);

    /// <summary><c>damping</c> is the fraction of velocity lost in a second.</summary>
    [DllImport(Library, EntryPoint = "lob_physics_bullet", CallingConvention = Cdecl)]
    public static extern LobPhysics PhysicsBullet(float dt, float damping);

    /// <summary><c>damping</c> is the fraction of velocity kept in a second: 1 is none.</summary>
    [DllImport(Library, EntryPoint = "lob_physics_chipmunk", CallingConvention = Cdecl)]
    public static extern LobPhysics PhysicsChipmunk(float dt, float damping);

    /// <summary><c>damping</c> is the fraction of velocity lost in a tick.</summary>
    [DllImport(Library, EntryPoint = "lob_physics_ode", CallingConvention = Cdecl)]
    public static extern LobPhysics PhysicsOde(float dt, float damping);

    /// <summary><c>dt</c> is the world's timestep, <c>substeps</c> its solver iterations, usually 4, and <c>damping</c>
    /// the body's linear damping.</summary>
    [DllImport(Library, EntryPoint = "lob_physics_rapier", CallingConvention = Cdecl)]
    public static extern LobPhysics PhysicsRapier(float dt, int substeps, float damping);

    /// <summary>Havok, and so Babylon.js.</summary>
    [DllImport(Library, EntryPoint = "lob_physics_havok", CallingConvention = Cdecl)]
    public static extern LobPhysics PhysicsHavok(float dt, float damping);

    /// <summary>A game's own loop. <c>keep</c> is 1 without damping.</summary>
    [DllImport(Library, EntryPoint = "lob_physics_loop", CallingConvention = Cdecl)]
    public static extern LobPhysics PhysicsLoop(float dt, LobStepOrder order, float keep);

    /// <summary>Lob.Aim by a shooter who takes only <c>skill</c> of the right lead, and is off by up to (1 - skill) x
    /// spread. The same seed gives the same shot.
    /// <para><c>status</c> and <c>time</c> are what the shooter believes. <c>point</c> is where the target really is
    /// then, and <c>miss</c> is how far off the shot really is.</para></summary>
    [DllImport(Library, EntryPoint = "lob_aim_skilled", CallingConvention = Cdecl)]
    public static extern LobShot AimSkilled(ref LobLauncher launcher, ref LobBody target, ref LobMarksman marksman,
            uint seed);

    /// <summary>A warning shot, which passes the target and never comes within <c>clearance</c> of it.
    /// <para>It passes on the side that <c>side</c> points to. Zero is any side.</para>
    /// <para>The statuses are Lob.Aim's, or LobStatus.Trapped, with no shot: every shot to that side would come too
    /// close.</para></summary>
    [DllImport(Library, EntryPoint = "lob_aim_near_miss", CallingConvention = Cdecl)]
    public static extern LobShot AimNearMiss(ref LobLauncher launcher, ref LobCollider target, LobVec3 side,
            float clearance);

    /// <summary>Aims a weapon at a target on any path: through air, past walls and allies, and with a turret that has
    /// to turn. It says where to turn, and how long that takes. To run a turret, call Lob.TurretStep.
    /// <para><c>target</c> is a path of <c>count</c> legs. A target that keeps its course is one leg. Pass a walker or
    /// a vehicle as its engine holds it, with its gravity. lob then keeps it in the world, with targetShape or else the
    /// leg's radius: it lands, takes stairs and slides along walls. The guide's "Targets in a level" says which paths
    /// are treated so.</para>
    /// <para><c>world</c> may be zeroed. Neither the shot nor its blast touches an ally. If the target's centre is
    /// hidden, lob aims at a part of targetShape that shows. If the launcher's arc is still barred, only
    /// LobArc.Soonest, LobArc.Either and LobArc.High try other shots.</para>
    /// <para>A launcher with no speed and no thrust drops its shot. <c>wait</c> is then the time until the release that
    /// comes closest.</para>
    /// <para>LobStatus.Ok: it hits, after <c>wait</c>.</para>
    /// <para>LobStatus.OutOfReach: it is out of range, or the path has not begun. The shot is the best miss, as from
    /// Lob.Aim.</para>
    /// <para>LobStatus.TooLate: the shot's lifetime or the target's path would end first. The shot is the one that
    /// would hit.</para>
    /// <para>LobStatus.Blocked: the world or an ally is in the way. The shot is the one for an empty world.</para>
    /// <para>LobStatus.PastLimits: the mount cannot point there, or never catches up. The shot is the one for a free
    /// mount.</para>
    /// <para>LobStatus.CutShort: it reached a limit above, and has no shot.</para></summary>
    [DllImport(Library, EntryPoint = "lob_engage", CallingConvention = Cdecl)]
    public static extern LobSolution Engage(ref LobWeapon weapon, [In] LobProjectile[] target, int count,
            ref LobWorld world);

    /// <summary>A turret's whole job, once a frame, with the target and the hull as they are now. It turns weapon.mount
    /// as far as its rates allow in <c>dt</c>, the time since the last call, which may vary.
    /// <para>If <c>fire</c> is set, spawn the shot at shot.origin with shot.velocity: at once, or after launcher.delay
    /// if the gun has a wind-up. If the moment falls between two frames, as a bomb's release does, the nearer frame
    /// fires.</para>
    /// <para>A gun that cannot turn to the target's centre still fires if a shot along its barrel would strike
    /// targetShape.</para>
    /// <para>The arguments and statuses are Lob.Engage's.</para></summary>
    [DllImport(Library, EntryPoint = "lob_turret_step", CallingConvention = Cdecl)]
    public static extern LobSolution TurretStep(ref LobWeapon weapon, [In] LobProjectile[] target, int count,
            ref LobWorld world, float dt);

    /// <summary>Finds a throw that ends at the target, after any bounces: it is there when its lifetime runs out, or
    /// without one it comes to rest there. It takes any speed from leastSpeed to launcher.speed, and ignores the arc.
    /// Of the throws that end near enough, it prefers one that a small error does not spoil.
    /// <para>It is a search. To call it every frame, as for a preview, hand each answer's velocity back as
    /// <c>lastThrow</c>.</para>
    /// <para>The arguments are Lob.Engage's, but the turret does not look ahead. The shot's <c>point</c> is where it
    /// ends, and <c>miss</c> how far that is from targetShape.</para>
    /// <para>LobStatus.Ok: it ends within <c>arrival</c>, or if that is 0 within a twentieth of the distance.</para>
    /// <para>LobStatus.OutOfReach: the shot is the nearest found.</para>
    /// <para>LobStatus.Blocked: every throw found harms an ally.</para>
    /// <para>LobStatus.PastLimits: the mount can make no throw that was found.</para></summary>
    [DllImport(Library, EntryPoint = "lob_throw", CallingConvention = Cdecl)]
    public static extern LobSolution Throw(ref LobWeapon weapon, [In] LobProjectile[] target, int count,
            ref LobWorld world);

    /// <summary>The soonest shot found, at full speed, that strikes the target in flight after at most
    /// dynamics.bounce.limit bounces; or 4 if that is 0, and never over 8. That is the low arc, if it is clear. It is a
    /// search, as Lob.Throw is, and passes over shots off sharp corners, which a tiny error would spoil.
    /// <para>LobStatus.Ok. If none is found, the answer is Lob.Engage's for the low arc, such as
    /// LobStatus.Blocked.</para></summary>
    [DllImport(Library, EntryPoint = "lob_ricochet", CallingConvention = Cdecl)]
    public static extern LobSolution Ricochet(ref LobWeapon weapon, [In] LobProjectile[] target, int count,
            ref LobWorld world);

    /// <summary>Adds a marksman's random error to any shot: it turns about its muzzle by up to (1 - skill) x spread.
    /// The same seed gives the same turn. <c>miss</c> grows by how far that moves the shot, leaving air
    /// aside.</summary>
    [DllImport(Library, EntryPoint = "lob_scatter", CallingConvention = Cdecl)]
    public static extern LobShot Scatter(ref LobLauncher launcher, ref LobShot shot, ref LobMarksman marksman,
            uint seed);

    /// <summary>Rates any shot: an aimed one, a scattered one, or one along a fixed gun's barrel.
    /// <para>The shot flies by the weapon's launcher and dynamics, and does not bounce. It ends at the first target,
    /// ally or surface that it strikes, or with its lifetime. Its blast goes off there. The target that it strikes
    /// takes a full hit. Any other in the blast loses weapon.falloff x its surface's distance from the burst / the
    /// blast's radius. With the world's stopsBlasts, a wall that hides its centre shelters it.</para>
    /// <para>weapon.targetShape is not read, and <c>world</c> may be zeroed. The same input always gives the same
    /// odds.</para>
    /// <para>LobStatus.Ok: the odds, even if they are nil.</para>
    /// <para>LobStatus.CutShort: it ran out of Lob.Engage's sweeps or steps, and holds no odds.</para></summary>
    [DllImport(Library, EntryPoint = "lob_shot_odds", CallingConvention = Cdecl)]
    public static extern LobOdds ShotOdds(ref LobWeapon weapon, ref LobShot shot, [In] LobTarget[] targets, int count,
            ref LobWorld world);

    /// <summary>Finds the shot with the most expected damage. It may aim at a body, at the floor under a player who may
    /// swerve, at the floor beside one who hides round a corner, or between the members of a group. "Under" goes by the
    /// target's gravity, or else the launcher's, or else the ground.
    /// <para>It keeps the launcher's arc and the mount's limits. Of shots that are about as good, it takes the one that
    /// can be fired soonest, so a slow turret that asks every frame does not swing to and fro. A shot that goes as
    /// planned harms no ally; odds.risk tells what a miss may do. It makes no more sweeps than Lob.Engage may.</para>
    /// <para>LobStatus.Ok: the best shot found.</para>
    /// <para>LobStatus.None: there are no targets. If no shot can do damage, the solution is Lob.Engage's for the
    /// target of most worth, such as LobStatus.Blocked.</para></summary>
    [DllImport(Library, EntryPoint = "lob_best_shot", CallingConvention = Cdecl)]
    public static extern LobChoice BestShot(ref LobWeapon weapon, [In] LobTarget[] targets, int count,
            ref LobWorld world);

    /// <summary>The library's version: 10000 x major + 100 x minor + patch.</summary>
    [DllImport(Library, EntryPoint = "lob_version", CallingConvention = Cdecl)]
    public static extern int Version();

#if LOB_SPANS
    /// <summary>Fits a body, as it is now, to past positions, by least squares.
    /// <para><c>snapshots</c> come oldest first, at any intervals. A velocity takes two distinct times, and an
    /// acceleration three; with fewer, it is left zero.</para>
    /// <para>LobStatus.Ok. LobStatus.None: there are no snapshots.</para></summary>
    public static LobMotion Estimate(ReadOnlySpan<LobWaypoint> snapshots, LobFit fit) =>
        Estimate(ref MemoryMarshal.GetReference(snapshots), snapshots.Length, fit);

    [DllImport(Library, EntryPoint = "lob_estimate", CallingConvention = Cdecl)]
    static extern LobMotion Estimate(ref LobWaypoint snapshots, int count, LobFit fit);

    /// <summary>Points along a body's curve, to draw it: at even times from now to <c>duration</c>, both ends included.
    /// <para><c>total</c> is how many points keep the lines between them within <c>tolerance</c> of the curve. A
    /// shorter array gets the whole curve, more coarsely. With no array, it only counts.</para></summary>
    public static LobList Trace(ref LobBody body, float duration, float tolerance, Span<LobWaypoint> points) =>
        Trace(ref body, duration, tolerance, ref MemoryMarshal.GetReference(points), points.Length);

    [DllImport(Library, EntryPoint = "lob_trace", CallingConvention = Cdecl)]
    static extern LobList Trace(ref LobBody body, float duration, float tolerance, ref LobWaypoint points,
            int capacity);

    /// <summary>Predicts a projectile's or a vehicle's path: through air, off surfaces, and to rest. The body is a
    /// ball, and spin gives no lift. Touching a surface is no contact unless the body moves into it. A body that comes
    /// to rest ends in a still leg, which lasts the rest of its lifetime. A body with no lifetime, blast or bounce that
    /// starts on a floor, moving along it, is a character: it follows floors and stairs, until it meets a wall.
    /// <para>The path ends at <c>horizon</c>, at the lifetime, or at the contact in <c>end</c>. If the start has a
    /// <c>blast</c>, the last leg is that explosion, unless the horizon comes first. <c>dynamics</c> and <c>world</c>
    /// may be zeroed. The other legs have the start's radius and layers; add the tolerance to that radius, and
    /// Lob.PathImpact reports every hit that the true path makes. With no array, it only counts.</para>
    /// <para>LobStatus.Ok.</para>
    /// <para>LobStatus.None: the body does not exist before the horizon.</para>
    /// <para>LobStatus.CutShort: the array is too short, or it reached a limit above. The legs so far are
    /// right.</para></summary>
    public static LobPrediction Predict(ref LobProjectile start, ref LobDynamics dynamics, ref LobWorld world,
            float horizon, Span<LobProjectile> legs) =>
        Predict(ref start, ref dynamics, ref world, horizon, ref MemoryMarshal.GetReference(legs), legs.Length);

    [DllImport(Library, EntryPoint = "lob_predict", CallingConvention = Cdecl)]
    static extern LobPrediction Predict(ref LobProjectile start, ref LobDynamics dynamics, ref LobWorld world,
            float horizon, ref LobProjectile legs, int capacity);

    /// <summary>Turns waypoints into a path: a patrol, or the steps of your own simulation. The legs start now, and the
    /// last stands still for ever.
    /// <para>Waypoints come in time order, and may lie in the past. With a <c>tolerance</c> of 0 the path is straight
    /// between them. Otherwise it is a few curved legs that pass within the tolerance of each, and between two bulge by
    /// at most a sixteenth of their distance more.</para>
    /// <para>LobStatus.Ok. LobStatus.None: there are no waypoints. LobStatus.CutShort: the array holds only the first
    /// legs.</para></summary>
    public static LobList PathThrough(ReadOnlySpan<LobWaypoint> waypoints, float tolerance, Span<LobProjectile> legs) =>
        PathThrough(ref MemoryMarshal.GetReference(waypoints), waypoints.Length, tolerance,
            ref MemoryMarshal.GetReference(legs), legs.Length);

    [DllImport(Library, EntryPoint = "lob_path_through", CallingConvention = Cdecl)]
    static extern LobList PathThrough(ref LobWaypoint waypoints, int count, float tolerance, ref LobProjectile legs,
            int capacity);

    /// <summary>The path to aim at, for a target that is known only by where it has been. A target that keeps a rule is
    /// followed exactly: steady, speeding up, braking, turning, weaving in a rhythm, or falling. Any other, such as a
    /// person, is expected to go on for about as long as it has kept a course so far.
    /// <para><c>snapshots</c> come oldest first, at negative times. About 3 s of them, 10 to 60 a second, is best. The
    /// newest 192 are used, and under 8 give a line. Pass <c>gravity</c> for a walker or a ball, and zero for a flyer.
    /// The path lasts until <c>horizon</c>. By itself it lands a jump at the height that it started from. Calls that
    /// take a world keep it on the real floors, and out of walls.</para>
    /// <para>LobStatus.Ok. LobStatus.None: there are no snapshots. LobStatus.CutShort: the array holds only the first
    /// legs.</para></summary>
    public static LobList Forecast(ReadOnlySpan<LobWaypoint> snapshots, LobVec3 gravity, float horizon,
            Span<LobProjectile> legs) =>
        Forecast(ref MemoryMarshal.GetReference(snapshots), snapshots.Length, gravity, horizon,
            ref MemoryMarshal.GetReference(legs), legs.Length);

    [DllImport(Library, EntryPoint = "lob_forecast", CallingConvention = Cdecl)]
    static extern LobList Forecast(ref LobWaypoint snapshots, int count, LobVec3 gravity, float horizon,
            ref LobProjectile legs, int capacity);

    /// <summary>How far a target is likely to stray from Lob.Forecast's path for the same snapshots: the median error
    /// after one second. It is a LobTarget's <c>uncertainty</c>.
    /// <para>It is 0, or as small as the noise allows, for a target that has shown that it keeps a rule. One that has
    /// only just been seen counts as a person at its speed. For bad input it is -1, which LobTarget
    /// refuses.</para></summary>
    public static float ForecastUncertainty(ReadOnlySpan<LobWaypoint> snapshots, LobVec3 gravity) =>
        ForecastUncertainty(ref MemoryMarshal.GetReference(snapshots), snapshots.Length, gravity);

    [DllImport(Library, EntryPoint = "lob_forecast_uncertainty", CallingConvention = Cdecl)]
    static extern float ForecastUncertainty(ref LobWaypoint snapshots, int count, LobVec3 gravity);

    /// <summary>The body on a path at a time. Before the path starts or after it ends, the body at that end.</summary>
    public static LobBody PathAt(ReadOnlySpan<LobProjectile> legs, float time) =>
        PathAt(ref MemoryMarshal.GetReference(legs), legs.Length, time);

    [DllImport(Library, EntryPoint = "lob_path_at", CallingConvention = Cdecl)]
    static extern LobBody PathAt(ref LobProjectile legs, int count, float time);

    /// <summary>Ages a path that you keep by <c>dt</c>, in place, and drops the legs that are over, a blast that has
    /// gone off too. Each call adds a float's rounding; to avoid that, leave the path as it is and add its age to the
    /// times that you ask about.
    /// <para>LobStatus.Ok. LobStatus.None: no leg is left.</para></summary>
    public static LobList PathAdvance(Span<LobProjectile> legs, float dt) =>
        PathAdvance(ref MemoryMarshal.GetReference(legs), legs.Length, dt);

    [DllImport(Library, EntryPoint = "lob_path_advance", CallingConvention = Cdecl)]
    static extern LobList PathAdvance(ref LobProjectile legs, int count, float dt);

    /// <summary>Lob.Impact for a shot on one path and <c>shape</c> on another. Each exists only during its legs. The
    /// radius of the target's legs plays no part.</summary>
    public static LobHit PathImpact(ReadOnlySpan<LobProjectile> shot, ReadOnlySpan<LobProjectile> target,
            ref LobShape shape, float horizon) =>
        PathImpact(ref MemoryMarshal.GetReference(shot), shot.Length, ref MemoryMarshal.GetReference(target),
            target.Length, ref shape, horizon);

    [DllImport(Library, EntryPoint = "lob_path_impact", CallingConvention = Cdecl)]
    static extern LobHit PathImpact(ref LobProjectile shot, int shotCount, ref LobProjectile target, int targetCount,
            ref LobShape shape, float horizon);

    /// <summary>Will it connect? Finds the missile's first contact with <c>shape</c> on the target's path, exactly as
    /// Lob.MissileStep would fly it. Between two ticks it flies straight. The target keeps to the world's floors, as
    /// for Lob.Engage. <c>world</c> may be zeroed.
    /// <para>LobStatus.Ok: it hits.</para>
    /// <para>LobStatus.None: not within its lifetime, the target's path and <c>horizon</c>.</para>
    /// <para>LobStatus.Blocked: it strikes the world first, or an ally other than its shooter. This is that
    /// contact.</para>
    /// <para>LobStatus.CutShort: it is still flying after the most ticks.</para></summary>
    public static LobHit MissileImpact(ref LobMissile missile, ReadOnlySpan<LobProjectile> target, ref LobShape shape,
            ref LobWorld world, float horizon) =>
        MissileImpact(ref missile, ref MemoryMarshal.GetReference(target), target.Length, ref shape, ref world,
            horizon);

    [DllImport(Library, EntryPoint = "lob_missile_impact", CallingConvention = Cdecl)]
    static extern LobHit MissileImpact(ref LobMissile missile, ref LobProjectile target, int count, ref LobShape shape,
            ref LobWorld world, float horizon);

    /// <summary>The projectiles that hit a collider, exactly as Lob.Impact would say: the soonest first, and ties by
    /// index.
    /// <para><c>reach</c> is added to the collider's radius. Projectiles that share a bit with <c>ignoreLayers</c> are
    /// passed over.</para>
    /// <para>LobStatus.Ok: there are hits, and a short array gets the soonest. LobStatus.None: there are
    /// none.</para></summary>
    public static LobList ScanQuery(ref LobScan scan, ref LobCollider collider, float reach, uint ignoreLayers,
            Span<LobScanHit> hits) =>
        ScanQuery(ref scan, ref collider, reach, ignoreLayers, ref MemoryMarshal.GetReference(hits), hits.Length);

    [DllImport(Library, EntryPoint = "lob_scan_query", CallingConvention = Cdecl)]
    static extern LobList ScanQuery(ref LobScan scan, ref LobCollider collider, float reach, uint ignoreLayers,
            ref LobScanHit hits, int capacity);

    /// <summary>The path that the last Lob.Steer planned for this agent's standing centre, to draw or to share. It
    /// keeps to the slope that the agent stands on. While it knows of no threat, that is its wish, whatever the walls.
    /// <para>LobStatus.Ok. LobStatus.None: the mind has not steered yet. LobStatus.CutShort: the array holds only the
    /// first legs.</para></summary>
    public static LobList SteerPath(ref LobAgent agent, ref LobMind mind, Span<LobProjectile> legs) =>
        SteerPath(ref agent, ref mind, ref MemoryMarshal.GetReference(legs), legs.Length);

    [DllImport(Library, EntryPoint = "lob_steer_path", CallingConvention = Cdecl)]
    static extern LobList SteerPath(ref LobAgent agent, ref LobMind mind, ref LobProjectile legs, int capacity);

    /// <summary>Lob.Aim for many pairs at once, on SIMD. It is fast for the low arc without thrust or delay, at targets
    /// with zeroed physics; other pairs cost what Lob.Aim does. A pair's result never depends on its neighbours.
    /// <para>Give one launcher for all targets, or one for each.</para>
    /// <para>LobStatus.Ok: each of <c>shots</c> has its own status, and is Lob.Aim's but for its last bits. One that is
    /// out of reach is zero but for its status.</para></summary>
    public static LobStatus AimBatch(ReadOnlySpan<LobLauncher> launchers, ReadOnlySpan<LobBody> targets,
            Span<LobShot> shots) =>
        AimBatch(ref MemoryMarshal.GetReference(launchers), launchers.Length, ref MemoryMarshal.GetReference(targets),
            CountWithRoom(targets.Length, shots.Length), ref MemoryMarshal.GetReference(shots));

    [DllImport(Library, EntryPoint = "lob_aim_batch", CallingConvention = Cdecl)]
    static extern LobStatus AimBatch(ref LobLauncher launchers, int launcherCount, ref LobBody targets, int count,
            ref LobShot shots);

    /// <summary>Once a frame: the quickest way to touch a target, which is a ball of its legs' radius. It keeps no
    /// state, and finds no routes. It heeds the agent's <c>damping</c> and <c>braking</c>. <c>dt</c> is the
    /// controller's step, and 0 in a paused game.
    /// <para>An agent with <c>up</c> stays on its floor, so a fielder runs to where the ball comes down. <c>world</c>
    /// may be zeroed, and gives only the floors and the plane. Without a floor, a walking target lands at the agent's
    /// own level.</para>
    /// <para>LobStatus.Ok: it gets there.</para>
    /// <para>LobStatus.OutOfReach: it cannot. <c>velocity</c> gets it as near as it can, at <c>time</c>.</para>
    /// <para>LobStatus.TooLate: the same, for a path that ends first.</para></summary>
    public static LobPursuit Chase(ref LobAgent agent, ReadOnlySpan<LobProjectile> target, ref LobWorld world, float dt)
            =>
        Chase(ref agent, ref MemoryMarshal.GetReference(target), target.Length, ref world, dt);

    [DllImport(Library, EntryPoint = "lob_chase", CallingConvention = Cdecl)]
    static extern LobPursuit Chase(ref LobAgent agent, ref LobProjectile target, int count, ref LobWorld world,
            float dt);

    /// <summary>The same, to get the agent's centre to the target's and to move with it: to stop at a waypoint, to
    /// dock, or to keep formation. An agent with <c>up</c> leaves the height aside. Once it is there, <c>time</c> is 0,
    /// and <c>velocity</c> keeps it there.
    /// <para>A vehicle matches only the speed, and its <c>time</c> is an estimate. Within a quarter of its half-width
    /// it is there.</para></summary>
    public static LobPursuit Arrive(ref LobAgent agent, ReadOnlySpan<LobProjectile> target, ref LobWorld world,
            float dt) =>
        Arrive(ref agent, ref MemoryMarshal.GetReference(target), target.Length, ref world, dt);

    [DllImport(Library, EntryPoint = "lob_arrive", CallingConvention = Cdecl)]
    static extern LobPursuit Arrive(ref LobAgent agent, ref LobProjectile target, int count, ref LobWorld world,
            float dt);

    /// <summary>Aims a weapon at a target on any path: through air, past walls and allies, and with a turret that has
    /// to turn. It says where to turn, and how long that takes. To run a turret, call Lob.TurretStep.
    /// <para><c>target</c> is a path of <c>count</c> legs. A target that keeps its course is one leg. Pass a walker or
    /// a vehicle as its engine holds it, with its gravity. lob then keeps it in the world, with targetShape or else the
    /// leg's radius: it lands, takes stairs and slides along walls. The guide's "Targets in a level" says which paths
    /// are treated so.</para>
    /// <para><c>world</c> may be zeroed. Neither the shot nor its blast touches an ally. If the target's centre is
    /// hidden, lob aims at a part of targetShape that shows. If the launcher's arc is still barred, only
    /// LobArc.Soonest, LobArc.Either and LobArc.High try other shots.</para>
    /// <para>A launcher with no speed and no thrust drops its shot. <c>wait</c> is then the time until the release that
    /// comes closest.</para>
    /// <para>LobStatus.Ok: it hits, after <c>wait</c>.</para>
    /// <para>LobStatus.OutOfReach: it is out of range, or the path has not begun. The shot is the best miss, as from
    /// Lob.Aim.</para>
    /// <para>LobStatus.TooLate: the shot's lifetime or the target's path would end first. The shot is the one that
    /// would hit.</para>
    /// <para>LobStatus.Blocked: the world or an ally is in the way. The shot is the one for an empty world.</para>
    /// <para>LobStatus.PastLimits: the mount cannot point there, or never catches up. The shot is the one for a free
    /// mount.</para>
    /// <para>LobStatus.CutShort: it reached a limit above, and has no shot.</para></summary>
    public static LobSolution Engage(ref LobWeapon weapon, ReadOnlySpan<LobProjectile> target, ref LobWorld world) =>
        Engage(ref weapon, ref MemoryMarshal.GetReference(target), target.Length, ref world);

    [DllImport(Library, EntryPoint = "lob_engage", CallingConvention = Cdecl)]
    static extern LobSolution Engage(ref LobWeapon weapon, ref LobProjectile target, int count, ref LobWorld world);

    /// <summary>A turret's whole job, once a frame, with the target and the hull as they are now. It turns weapon.mount
    /// as far as its rates allow in <c>dt</c>, the time since the last call, which may vary.
    /// <para>If <c>fire</c> is set, spawn the shot at shot.origin with shot.velocity: at once, or after launcher.delay
    /// if the gun has a wind-up. If the moment falls between two frames, as a bomb's release does, the nearer frame
    /// fires.</para>
    /// <para>A gun that cannot turn to the target's centre still fires if a shot along its barrel would strike
    /// targetShape.</para>
    /// <para>The arguments and statuses are Lob.Engage's.</para></summary>
    public static LobSolution TurretStep(ref LobWeapon weapon, ReadOnlySpan<LobProjectile> target, ref LobWorld world,
            float dt) =>
        TurretStep(ref weapon, ref MemoryMarshal.GetReference(target), target.Length, ref world, dt);

    [DllImport(Library, EntryPoint = "lob_turret_step", CallingConvention = Cdecl)]
    static extern LobSolution TurretStep(ref LobWeapon weapon, ref LobProjectile target, int count, ref LobWorld world,
            float dt);

    /// <summary>Finds a throw that ends at the target, after any bounces: it is there when its lifetime runs out, or
    /// without one it comes to rest there. It takes any speed from leastSpeed to launcher.speed, and ignores the arc.
    /// Of the throws that end near enough, it prefers one that a small error does not spoil.
    /// <para>It is a search. To call it every frame, as for a preview, hand each answer's velocity back as
    /// <c>lastThrow</c>.</para>
    /// <para>The arguments are Lob.Engage's, but the turret does not look ahead. The shot's <c>point</c> is where it
    /// ends, and <c>miss</c> how far that is from targetShape.</para>
    /// <para>LobStatus.Ok: it ends within <c>arrival</c>, or if that is 0 within a twentieth of the distance.</para>
    /// <para>LobStatus.OutOfReach: the shot is the nearest found.</para>
    /// <para>LobStatus.Blocked: every throw found harms an ally.</para>
    /// <para>LobStatus.PastLimits: the mount can make no throw that was found.</para></summary>
    public static LobSolution Throw(ref LobWeapon weapon, ReadOnlySpan<LobProjectile> target, ref LobWorld world) =>
        Throw(ref weapon, ref MemoryMarshal.GetReference(target), target.Length, ref world);

    [DllImport(Library, EntryPoint = "lob_throw", CallingConvention = Cdecl)]
    static extern LobSolution Throw(ref LobWeapon weapon, ref LobProjectile target, int count, ref LobWorld world);

    /// <summary>The soonest shot found, at full speed, that strikes the target in flight after at most
    /// dynamics.bounce.limit bounces; or 4 if that is 0, and never over 8. That is the low arc, if it is clear. It is a
    /// search, as Lob.Throw is, and passes over shots off sharp corners, which a tiny error would spoil.
    /// <para>LobStatus.Ok. If none is found, the answer is Lob.Engage's for the low arc, such as
    /// LobStatus.Blocked.</para></summary>
    public static LobSolution Ricochet(ref LobWeapon weapon, ReadOnlySpan<LobProjectile> target, ref LobWorld world) =>
        Ricochet(ref weapon, ref MemoryMarshal.GetReference(target), target.Length, ref world);

    [DllImport(Library, EntryPoint = "lob_ricochet", CallingConvention = Cdecl)]
    static extern LobSolution Ricochet(ref LobWeapon weapon, ref LobProjectile target, int count, ref LobWorld world);

    /// <summary>Rates any shot: an aimed one, a scattered one, or one along a fixed gun's barrel.
    /// <para>The shot flies by the weapon's launcher and dynamics, and does not bounce. It ends at the first target,
    /// ally or surface that it strikes, or with its lifetime. Its blast goes off there. The target that it strikes
    /// takes a full hit. Any other in the blast loses weapon.falloff x its surface's distance from the burst / the
    /// blast's radius. With the world's stopsBlasts, a wall that hides its centre shelters it.</para>
    /// <para>weapon.targetShape is not read, and <c>world</c> may be zeroed. The same input always gives the same
    /// odds.</para>
    /// <para>LobStatus.Ok: the odds, even if they are nil.</para>
    /// <para>LobStatus.CutShort: it ran out of Lob.Engage's sweeps or steps, and holds no odds.</para></summary>
    public static LobOdds ShotOdds(ref LobWeapon weapon, ref LobShot shot, ReadOnlySpan<LobTarget> targets,
            ref LobWorld world) =>
        ShotOdds(ref weapon, ref shot, ref MemoryMarshal.GetReference(targets), targets.Length, ref world);

    [DllImport(Library, EntryPoint = "lob_shot_odds", CallingConvention = Cdecl)]
    static extern LobOdds ShotOdds(ref LobWeapon weapon, ref LobShot shot, ref LobTarget targets, int count,
            ref LobWorld world);

    /// <summary>Finds the shot with the most expected damage. It may aim at a body, at the floor under a player who may
    /// swerve, at the floor beside one who hides round a corner, or between the members of a group. "Under" goes by the
    /// target's gravity, or else the launcher's, or else the ground.
    /// <para>It keeps the launcher's arc and the mount's limits. Of shots that are about as good, it takes the one that
    /// can be fired soonest, so a slow turret that asks every frame does not swing to and fro. A shot that goes as
    /// planned harms no ally; odds.risk tells what a miss may do. It makes no more sweeps than Lob.Engage may.</para>
    /// <para>LobStatus.Ok: the best shot found.</para>
    /// <para>LobStatus.None: there are no targets. If no shot can do damage, the solution is Lob.Engage's for the
    /// target of most worth, such as LobStatus.Blocked.</para></summary>
    public static LobChoice BestShot(ref LobWeapon weapon, ReadOnlySpan<LobTarget> targets, ref LobWorld world) =>
        BestShot(ref weapon, ref MemoryMarshal.GetReference(targets), targets.Length, ref world);

    [DllImport(Library, EntryPoint = "lob_best_shot", CallingConvention = Cdecl)]
    static extern LobChoice BestShot(ref LobWeapon weapon, ref LobTarget targets, int count, ref LobWorld world);
#endif
}
