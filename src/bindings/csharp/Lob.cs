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

    // C refuses a null array by itself, but cannot know the length of any other.
    static T[] Checked<T>(T[] array, int count, string name)
    {
        if (array != null && array.Length < count)
            throw new ArgumentException($"{name} has room for {array.Length} items, and the call needs {count}", name);
        return array;
    }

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
/// allies, a target's legs, or an agent's missiles. Keep one for each, use it again every frame, and dispose of it at
/// the end.</summary>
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

/// <summary>The outcome of a call. Compare it by name, never as true or false.
/// <para>A negative status means bad input, and the rest of the result is then zero. Any call can return one, so each
/// function lists only its other statuses.</para></summary>
public enum LobStatus
{
    /// <summary>nothing was found: no root, no contact, nothing to dodge. A zeroed result has this</summary>
    None = 0,
    /// <summary>the answer was found</summary>
    Ok = 1,
    /// <summary>the target is too far away, or too fast</summary>
    OutOfReach = 2,
    /// <summary>the shot would hit, but its lifetime or the target's path ends first</summary>
    TooLate = 3,
    /// <summary>no move escapes every threat</summary>
    Trapped = 4,
    /// <summary>every x solves the quadratic, since a, b and c are all 0</summary>
    EveryX = 5,
    /// <summary>the world or an ally is in the way</summary>
    Blocked = 6,
    /// <summary>the turret cannot point where the shot must go</summary>
    PastLimits = 7,
    /// <summary>the array or the work allowed ran out; the legs that were written are right</summary>
    CutShort = 8,
    /// <summary>an input is NaN or infinite; only a limit, such as a horizon, may be +infinity</summary>
    NotFinite = -1,
    /// <summary>a speed, size, count or horizon is negative</summary>
    Negative = -2,
    /// <summary>a time step or a damping is impossible</summary>
    BadPhysics = -3,
    /// <summary>null, an unknown arc, a zero normal, unsorted times, or a value out of range</summary>
    BadArgument = -4,
    /// <summary>the caller's memory is too small</summary>
    NoRoom = -5,
}

/// <summary>What Lob.Estimate fits to the snapshots.</summary>
public enum LobFit
{
    /// <summary>a position and a velocity; noise disturbs this less</summary>
    Linear = 0,
    /// <summary>an acceleration too</summary>
    Quadratic = 1,
}

/// <summary>Where a leg of a target's path came from. That decides whether the world may change the path.</summary>
public enum LobLegKind
{
    /// <summary>your own; see "Targets in a level" in the guide</summary>
    Plain = 0,
    /// <summary>from Lob.Forecast: it is kept on floors and out of walls</summary>
    Forecast = 1,
    /// <summary>from Lob.BestShot: a point to aim at, with no shape, that is not kept on floors</summary>
    Spot = 2,
}

/// <summary>Why lob asks for a sweep. With it, glass can stop shots but not sight, and a navigation mesh can answer for
/// moves.</summary>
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
    /// <summary>where is the floor under this place?</summary>
    Floor = 4,
}

/// <summary>The law by which a missile steers. Here r is the vector from the missile to its target, v is the missile's
/// velocity, and w is the target's. The aim point is r + lead w |r| / |v|.</summary>
public enum LobGuidance
{
    /// <summary>lob's own: it leads, allows for gravity, and never circles its target</summary>
    Intercept = 0,
    /// <summary>v turns towards the aim point, as by Unity's RotateTowards</summary>
    Turn = 1,
    /// <summary>it accelerates towards the aim point, as in Unreal; this needs an <c>acceleration</c></summary>
    Pull = 2,
    /// <summary>proportional navigation: v turns <c>gain</c> times as fast as the line of sight does</summary>
    Navigate = 3,
}

/// <summary>Which of the many shots that hit a target you want. "Up" is against the launcher's acceleration, which the
/// apex, angle, ground speed and rise arcs need. Speeds and angles are relative to the barrel: the velocity that the
/// shot inherits from the shooter comes on top.</summary>
public enum LobArc
{
    /// <summary>at launcher.speed, the shot that arrives first: a direct shot</summary>
    Low = 0,
    /// <summary>at launcher.speed, the shot that arrives last: a mortar</summary>
    High = 1,
    /// <summary>the shot whose time of flight is arcValue</summary>
    Time = 2,
    /// <summary>the shot that peaks arcValue above the muzzle or the target, whichever is higher</summary>
    Apex = 3,
    /// <summary>the shot at an elevation of arcValue, from -pi/2 to pi/2 radians</summary>
    Angle = 4,
    /// <summary>the shot that leaves with a horizontal speed of arcValue</summary>
    GroundSpeed = 5,
    /// <summary>the shot with the least speed; without gravity, the least that its lifetime allows</summary>
    Slowest = 6,
    /// <summary>the low arc; if that is blocked, the clear shot of any speed that arrives first</summary>
    Soonest = 7,
    /// <summary>the low arc; if that is blocked, another at launcher.speed, such as the high arc</summary>
    Either = 8,
    /// <summary>the shot that leaves with an upward speed of arcValue, and hits as it falls: a jump</summary>
    Rise = 9,
    /// <summary>the shot that reaches the target with a speed of arcValue: a pass</summary>
    Arrival = 10,
}

/// <summary>The order in which a game's own loop does its three jobs. To accelerate is v += a * dt, to damp is v *=
/// keep, and to move is p += v * dt.</summary>
public enum LobStepOrder
{
    AccelerateDampMove = 0,
    DampAccelerateMove = 1,
    AccelerateMoveDamp = 2,
    DampMoveAccelerate = 3,
    MoveAccelerateDamp = 4,
    MoveDampAccelerate = 5,
}

/// <summary>The result of a call that fills your array.</summary>
public partial struct LobList
{
    public LobStatus status;
    /// <summary>how many items it wrote</summary>
    public int count;
    /// <summary>how many it found; more than <c>count</c> if the array is too short</summary>
    public int total;
}

public partial struct LobVec3
{
    public float x;
    public float y;
    public float z;
}

/// <summary>A rotation, as a quaternion of any length. All zero: no rotation.</summary>
public partial struct LobQuat
{
    public float x;
    public float y;
    public float z;
    public float w;
}

/// <summary>How your physics engine steps and damps a body. Zeroed: the textbook curve, with no damping. Otherwise get
/// one from Lob.PhysicsDrag or Lob.PhysicsPhysx and its like. The fields are private.</summary>
public partial struct LobPhysics
{
    private float drag;
    private float velocityGain;
    private float headStart;
    private float accelerationGain;
    private float tick;
    private float maxSpin;
}

/// <summary>A moving point, as your engine holds it now.</summary>
public partial struct LobBody
{
    public LobVec3 position;
    public LobVec3 velocity;
    /// <summary>that stays the same, such as gravity; zero: none</summary>
    public LobVec3 acceleration;
    /// <summary>zeroed: the textbook curve</summary>
    public LobPhysics physics;
}

/// <summary>A position at a time.</summary>
public partial struct LobWaypoint
{
    /// <summary>from now; negative: in the past</summary>
    public float time;
    public LobVec3 position;
}

public partial struct LobMotion
{
    public LobStatus status;
    /// <summary>as it is now, with zeroed physics</summary>
    public LobBody body;
}

public partial struct LobApproach
{
    public LobStatus status;
    /// <summary>from now until they are first that close</summary>
    public float time;
    /// <summary>between the two centres</summary>
    public float distance;
}

/// <summary>A collision shape, centred on its body. It keeps its rotation while it moves. Zeroed: a point.</summary>
public partial struct LobShape
{
    /// <summary>half the box's size along each of its own axes; zero: a sphere</summary>
    public LobVec3 halfExtents;
    /// <summary>that is added all round the box; 0: sharp edges</summary>
    public float radius;
    /// <summary>zero: the box is aligned with the world's axes</summary>
    public LobQuat rotation;
}

/// <summary>A shot in flight, as a sphere. A mine or a fire is a projectile that stands still.</summary>
public partial struct LobProjectile
{
    /// <summary>its state when it appears</summary>
    public LobBody body;
    /// <summary>0: a point</summary>
    public float radius;
    /// <summary>from now until it appears; 0 or less: it is there now</summary>
    public float delay;
    /// <summary>from when it appears; 0: no limit; negative: it is already gone</summary>
    public float lifetime;
    /// <summary>your own bits, by which a scan or an agent can ignore it; 0: none</summary>
    public uint layers;
    /// <summary>The radius of its explosion, when it strikes the world or its lifetime ends; 0: none. Lob.Predict and
    /// Lob.Steer use it, but Lob.Impact and Lob.ScanQuery do not.</summary>
    public float blast;
    /// <summary>set by Lob.ShotProjectile: the part of its acceleration that is a motor's</summary>
    public LobVec3 thrust;
    /// <summary>set by Lob.Forecast: the gravity that keeps the target on floors</summary>
    public LobVec3 gravity;
    /// <summary>set by lob; leave it 0 in your own</summary>
    public LobLegKind kind;
}

/// <summary>Something that can be hit: a shape on a moving body.</summary>
public partial struct LobCollider
{
    public LobBody body;
    public LobShape shape;
}

/// <summary>A projectile's first contact with something.</summary>
public partial struct LobHit
{
    /// <summary>LobStatus.Ok: it hits. LobStatus.None: it misses</summary>
    public LobStatus status;
    /// <summary>from now until the contact</summary>
    public float time;
    /// <summary>of the projectile's centre at the contact</summary>
    public LobVec3 position;
    /// <summary>a unit vector, from what was hit towards the projectile</summary>
    public LobVec3 normal;
    /// <summary>of the projectile at the contact, relative to what was hit</summary>
    public LobVec3 velocity;
}

/// <summary>A sphere cast that lob asks your game to make.</summary>
public partial struct LobSweep
{
    public LobSweepKind kind;
    /// <summary>where the sphere's centre starts and ends; never the same point</summary>
    public LobVec3 from;
    /// <summary>where the sphere's centre starts and ends; never the same point</summary>
    public LobVec3 to;
    /// <summary>of the sphere; 0: a ray. For a move, it is the character's half-width</summary>
    public float radius;
}

/// <summary>Everything that can be in the way. Zeroed: an empty world.</summary>
public partial struct LobWorld
{
    /// <summary>any point on an endless ground plane</summary>
    public LobVec3 groundPoint;
    /// <summary>points up out of that plane; zero: there is no ground plane</summary>
    public LobVec3 groundNormal;
    /// <summary>a few obstacles, as they are now; they may move</summary>
    public IntPtr solids;
    public int solidCount;
    /// <summary>nonzero: walls shelter from blasts</summary>
    public int stopsBlasts;
    /// <summary>casts against your level, which must stand still; may be null</summary>
    public IntPtr sweep;
    /// <summary>is handed to <c>sweep</c></summary>
    public IntPtr context;
    /// <summary>Friendly characters. Aimed shots and their blasts avoid them, and a dodge does not run into them. They
    /// give no cover. An ally with gravity is expected to keep to the floor.</summary>
    public IntPtr allies;
    public int allyCount;
    /// <summary>The ally that is shooting or dodging, so that a whole squad can share one array. null: the ally whose
    /// shape contains the launcher or the agent, if there is one. Its own shot may start inside it, but its own blast
    /// must still miss it.</summary>
    public IntPtr self;
    /// <summary>in a 2D game, the screen's normal, such as +z; zero: the game is 3D</summary>
    public LobVec3 planeNormal;
}

/// <summary>How a body bounces, slides and rolls. Wholly zeroed: it does not, and its path ends at the first contact.
/// The manual's page on engines has the numbers that match each engine.</summary>
public partial struct LobBounce
{
    /// <summary>the most bounces; the next contact ends the path. 0: no limit</summary>
    public int limit;
    /// <summary>the fraction of the speed into a surface that comes back, from 0 to 1</summary>
    public float restitution;
    /// <summary>The fraction of the speed along a surface that each bounce takes away, as in Unreal or Quake; 0: none.
    /// Without <c>friction</c>, the body stops when its bounces have died away.</summary>
    public float scrape;
    /// <summary>The body stops if a bounce on a floor leaves it slower than this; 0: no such rule.</summary>
    public float stopSpeed;
    /// <summary>the coefficient of friction, as in a rigid-body engine; 0: none</summary>
    public float friction;
    /// <summary>Its moment of inertia over mass x radius^2: 0.4 for a ball, and 0.5 for a disc; 0: it slides without
    /// spinning.</summary>
    public float inertia;
    /// <summary>its angular velocity at the start, in radians a second</summary>
    public LobVec3 spin;
    /// <summary>its angular damping, per second; 0: a ball may roll for ever</summary>
    public float spinDrag;
    /// <summary>a contact that is slower than this gives no rebound; 0: no such rule</summary>
    public float settleSpeed;
}

/// <summary>What moves a body besides its own acceleration and physics. Zeroed: nothing.
/// <para>Each tick applies <c>turn</c>, then <c>drive</c>, then gravity, air and <c>force</c>, and last
/// <c>topSpeed</c>.</para></summary>
public partial struct LobDynamics
{
    /// <summary>Quadratic drag, per unit of length; 0: no air. The acceleration is -airDrag |v - wind| (v -
    /// wind).</summary>
    public float airDrag;
    /// <summary>the air's velocity; zero: still air</summary>
    public LobVec3 wind;
    /// <summary>an angular velocity that turns the body's velocity, as on a curve; zero: none</summary>
    public LobVec3 turn;
    /// <summary>an acceleration along the velocity; negative brakes to a stop; 0: none</summary>
    public float drive;
    /// <summary>0: no limit</summary>
    public float topSpeed;
    /// <summary>The game's time step, if the body's physics has none; 0: that of the physics. If both have one, they
    /// must agree.</summary>
    public float dt;
    public LobBounce bounce;
    /// <summary>How far a predicted path may be from the true one, and how much room an aimed shot leaves round your
    /// level. A larger one takes fewer sweeps. 0: 6 mm for each 100 m.</summary>
    public float tolerance;
    /// <summary>how long <c>drive</c> and a launcher's thrust last; 0: the whole flight</summary>
    public float burn;
    /// <summary>may be null</summary>
    public IntPtr force;
    /// <summary>is handed to <c>force</c></summary>
    public IntPtr context;
}

public partial struct LobPrediction
{
    public LobStatus status;
    /// <summary>how many legs were written</summary>
    public int count;
    /// <summary>how many the whole path has</summary>
    public int total;
    /// <summary>the contact that ended the path; its status is LobStatus.None if none did</summary>
    public LobHit end;
}

/// <summary>A missile's guidance.</summary>
public partial struct LobSeeker
{
    /// <summary>0: lob's own</summary>
    public LobGuidance guidance;
    /// <summary>its fastest turn, in radians a second; 0: no such limit</summary>
    public float turnRate;
    /// <summary>the most acceleration that steering can give; 0: no such limit</summary>
    public float acceleration;
    /// <summary>for the turn and pull laws, from 0, at the target, to 1, a full lead</summary>
    public float lead;
    /// <summary>for proportional navigation; 0 means 3</summary>
    public float gain;
    /// <summary>the age at which it starts to steer; 0: at launch</summary>
    public float start;
    /// <summary>the age at which it stops steering; 0: never</summary>
    public float end;
    /// <summary>It steers only while the target is inside a cone round its velocity. This is the cone's whole angle, in
    /// radians; 0: it sees all round.</summary>
    public float fieldOfView;
    /// <summary>Makes it arc over obstacles; zero: it does not. It steers for the target plus <c>loft</c> x its
    /// distance from the target, until it is near enough to dive. The length must be at most 1. With y up, try (0, 0.5,
    /// 0).</summary>
    public LobVec3 loft;
}

/// <summary>A homing missile. It needs a time step, from shot.body.physics or dynamics.dt. In each tick it first steers
/// and then moves. It does not bounce.</summary>
public partial struct LobMissile
{
    /// <summary>its body is as it is now, but its lifetime counts from the launch</summary>
    public LobProjectile shot;
    /// <summary>its <c>burn</c> counts from the launch too</summary>
    public LobDynamics dynamics;
    public LobSeeker seeker;
    /// <summary>the time since the launch</summary>
    public float age;
}

/// <summary>A frame's projectiles, sorted by place. Zeroed: it holds none.</summary>
public partial struct LobScan
{
    /// <summary>how many projectiles were left out for bad numbers</summary>
    public int skipped;
    /// <summary>how many it was built from, with those</summary>
    public int count;
    private LobStatus refusal;
    private IntPtr grid;
}

public partial struct LobScanHit
{
    /// <summary>of the projectile, in the array that the scan was built from</summary>
    public int index;
    /// <summary>from now until it hits</summary>
    public float time;
}

/// <summary>Makes an agent a car, a ship or a plane, if turnRate, turnRadius or grip is set. In each time step, lob
/// expects your controller to:
/// <para>1. turn its heading towards the velocity asked for, as fast as those three allow, about <c>up</c> if the agent
/// has one;</para>
/// <para>2. change its speed towards that velocity's length, by agent.acceleration or <c>braking</c>;</para>
/// <para>3. move along its heading.</para>
/// <para>A vehicle never reverses, jumps, crouches or dashes. Its shape turns with it, so Lob.Steer uses the shape's
/// bounding sphere, unless it is an upright capsule.</para></summary>
public partial struct LobVehicle
{
    /// <summary>its fastest turn, in radians a second, as for a tank; 0: no such limit</summary>
    public float turnRate;
    /// <summary>of its tightest circle, as for a car; 0: no such limit</summary>
    public float turnRadius;
    /// <summary>the most sideways acceleration, from tyres or wings; 0: no such limit</summary>
    public float grip;
    /// <summary>how fast it slows down; 0: by agent.acceleration</summary>
    public float braking;
    /// <summary>its slowest, as for a plane; 0: it can stop</summary>
    public float minSpeed;
    /// <summary>where it faces; needed only while it stands still</summary>
    public LobVec3 heading;
}

/// <summary>A dodge roll or a dash, on the floor or in free flight. It starts in the frame in which Lob.Steer sets
/// <c>dash</c>, and goes along that frame's <c>velocity</c>, which cannot be changed until it is over. Afterwards the
/// agent slows at once to at most agent.speed.
/// <para>Update <c>wait</c> and <c>left</c> every frame. So your game may refuse a dash, or end one
/// early.</para></summary>
public partial struct LobDash
{
    /// <summary>during the dash; 0: the agent has no dash</summary>
    public float speed;
    /// <summary>rounded to whole time steps</summary>
    public float duration;
    /// <summary>how long nothing can hurt it, from the start; 0: no invulnerability</summary>
    public float invulnerable;
    /// <summary>the cooldown that is left; 0: it may dash now</summary>
    public float wait;
    /// <summary>the time left of the dash that it is in; 0: it is not dashing</summary>
    public float left;
}

/// <summary>A character or a vehicle: what it wants, how it moves, and what it can see. Set <c>self</c>, <c>speed</c>,
/// <c>up</c> and what else you need.</summary>
public partial struct LobAgent
{
    /// <summary>Its position, velocity, gravity and shape. Give the centre and the shape that it has when standing,
    /// even while it crouches.</summary>
    public LobCollider self;
    /// <summary>the desired velocity, which it takes if nothing threatens it; zero: to stand</summary>
    public LobVec3 wish;
    /// <summary>it moves perpendicular to this; zero: it flies freely, without gravity</summary>
    public LobVec3 up;
    /// <summary>its top speed</summary>
    public float speed;
    /// <summary>towards the velocity asked for; 0 or Lob.Forever: instant</summary>
    public float acceleration;
    /// <summary>the same while it is in the air; 0: it has no air control</summary>
    public float airAcceleration;
    /// <summary>the height of its feet above the floor; 0: it is on the floor</summary>
    public float altitude;
    /// <summary>its upward speed as it jumps; 0: it cannot jump</summary>
    public float jumpSpeed;
    /// <summary>how much shorter it gets by crouching, which is instant; 0: it cannot</summary>
    public float crouch;
    /// <summary>its top speed while it crouches; 0: it cannot move then</summary>
    public float crouchSpeed;
    /// <summary>How far a dodge may take it from where it stood, or from the line that it was moving along; 0: no
    /// limit.</summary>
    public float reach;
    /// <summary>it also avoids near misses of this distance, where it can; 0: only hits</summary>
    public float margin;
    /// <summary>A direction that it would rather dodge in, such as towards cover; zero: none. A standing agent goes up
    /// to three times as far to dodge that way. A moving agent picks that side if the detour is only slightly
    /// longer.</summary>
    public LobVec3 prefer;
    /// <summary>where it looks; zero: it sees all round</summary>
    public LobVec3 facing;
    /// <summary>the whole angle of its view cone, in radians; 0: it sees all round</summary>
    public float fieldOfView;
    /// <summary>how far it sees; 0: no limit</summary>
    public float range;
    /// <summary>the time from first seeing a threat until it can act; 0: none</summary>
    public float reaction;
    /// <summary>it ignores projectiles whose <c>layers</c> share a bit with this; 0: none</summary>
    public uint ignoreLayers;
    /// <summary>The highest step that it can walk up or down; 0: a quarter of its height. A deeper drop is a ledge,
    /// which a dodge keeps away from.</summary>
    public float step;
    /// <summary>the steepest slope that it can walk, in radians; 0: 45 degrees</summary>
    public float slope;
    /// <summary>zeroed: it is a character</summary>
    public LobVehicle vehicle;
    /// <summary>the missiles that are homing on it, as far as it knows; may be null</summary>
    public IntPtr missiles;
    public int missileCount;
    /// <summary>The distance to where it means to stop; 0: it keeps going, as on a patrol. With it, an agent whose goal
    /// lies in a fire waits at the fire's edge.</summary>
    public float stopDistance;
    /// <summary>Per second, for a controller with friction, drag or a lerp; 0: none. It needs an <c>acceleration</c>,
    /// and a vehicle ignores it. The manual's page on engines gives the rule, and the values for common
    /// controllers.</summary>
    public float damping;
    /// <summary>How fast it slows when it is asked to stand, on top of any damping. 0: by damping alone, or without
    /// damping by <c>acceleration</c>. A vehicle ignores it.</summary>
    public float braking;
    /// <summary>zeroed: it has no dash</summary>
    public LobDash dash;
}

/// <summary>One agent's memory from frame to frame: the threats that it has seen, and its plan. Zero it before the
/// first call. It holds no pointers, so a rollback may copy it. Do not save it: its layout changes between
/// versions.</summary>
[StructLayout(LayoutKind.Sequential, Size = 1536)]
public partial struct LobMind
{
    private uint opaque0;
}

/// <summary>What an agent should do in this frame.</summary>
public partial struct LobSteering
{
    public LobStatus status;
    /// <summary>ask the character's controller for this</summary>
    public LobVec3 velocity;
    /// <summary>nonzero: jump now</summary>
    public int jump;
    /// <summary>nonzero: be crouched</summary>
    public int crouch;
    /// <summary>The index in the scan of the projectile that it is dodging; -1: none. For a missile, it is the scan's
    /// count plus the index in agent.missiles.</summary>
    public int threat;
    /// <summary>nonzero: start the dash now, at dash.speed, in the direction of <c>velocity</c></summary>
    public int dash;
}

/// <summary>A shot to fire. Spawn the projectile at <c>origin</c> with <c>velocity</c>, once <c>delay</c> has
/// passed.</summary>
public partial struct LobShot
{
    public LobStatus status;
    /// <summary>from now until the shot meets the target</summary>
    public float time;
    /// <summary>where the target is at that time</summary>
    public LobVec3 point;
    /// <summary>where the barrel must point; a unit vector</summary>
    public LobVec3 direction;
    /// <summary>where to spawn the projectile</summary>
    public LobVec3 origin;
    /// <summary>to give the projectile, in world space</summary>
    public LobVec3 velocity;
    /// <summary>the distance from the shot to the target at <c>time</c>; 0 for a hit</summary>
    public float miss;
    /// <summary>from now until the shot leaves, with any wait for a turret; 0: at once</summary>
    public float delay;
}

/// <summary>A gun, a bow or a throwing arm, and its projectile. Set <c>speed</c> and what else you need, and leave the
/// rest zero.</summary>
public partial struct LobLauncher
{
    /// <summary>of the pivot, about which the barrel turns</summary>
    public LobVec3 position;
    /// <summary>Of the shot at the muzzle; for an arc that picks its own speed, the most. Lob.Forever with the low arc
    /// is a hitscan beam, and 0 drops the shot like a bomb.</summary>
    public float speed;
    /// <summary>of the shot, such as gravity; zero: it flies straight</summary>
    public LobVec3 acceleration;
    /// <summary>of the shot; zeroed: the textbook curve</summary>
    public LobPhysics physics;
    /// <summary>0: the low arc</summary>
    public LobArc arc;
    /// <summary>the time, height, angle or speed that the arc asks for</summary>
    public float arcValue;
    /// <summary>of the shooter; zero: it stands still</summary>
    public LobVec3 velocity;
    /// <summary>the fraction of the shooter's velocity that the shot keeps; 0: none</summary>
    public float inherit;
    /// <summary>A rocket's acceleration along the barrel; negative brakes; 0: none. An arc that picks its own speed
    /// allows none.</summary>
    public float thrust;
    /// <summary>the distance from the pivot to the muzzle; 0: shots start at the pivot</summary>
    public float barrel;
    /// <summary>the wind-up, from now until the shot leaves; 0 or less: none</summary>
    public float delay;
    /// <summary>of the shot, such as a fuse; 0: no limit</summary>
    public float lifetime;
    /// <summary>of the shot; 0: a point</summary>
    public float radius;
    /// <summary>the radius of the shot's explosion; 0: none</summary>
    public float blast;
}

public partial struct LobPursuit
{
    public LobStatus status;
    /// <summary>ask your controller for this, or make it the agent's wish for Lob.Steer</summary>
    public LobVec3 velocity;
    /// <summary>from now until the agent gets there</summary>
    public float time;
    /// <summary>where the target is at that time</summary>
    public LobVec3 point;
}

public partial struct LobRoots
{
    public LobStatus status;
    /// <summary>of distinct real roots: 0, 1 or 2</summary>
    public int count;
    /// <summary>the roots, the smaller first</summary>
    public float x0, x1;
}

/// <summary>A step aside. If the collider is shifted by direction x distance, and keeps its motion, the projectile
/// misses.</summary>
public partial struct LobSidestep
{
    public LobStatus status;
    /// <summary>a unit vector, perpendicular to the line of fire and to planeNormal</summary>
    public LobVec3 direction;
    /// <summary>within a few percent of the shortest step that is enough</summary>
    public float distance;
    /// <summary>from now until the projectile would hit</summary>
    public float time;
}

/// <summary>A shooter who makes mistakes.</summary>
public partial struct LobMarksman
{
    /// <summary>how well it shoots, from 0, the worst, to 1, with no mistakes</summary>
    public float skill;
    /// <summary>the largest aiming error at a skill of 0, in radians up to pi; 0: none</summary>
    public float spread;
    /// <summary>in a 2D game, the screen's normal; zero: errors go in any direction</summary>
    public LobVec3 planeNormal;
}

/// <summary>A turret on a hull; the guide has a picture. Zeroed: the weapon points anywhere at once.
/// <para>Angles are in radians. Positive yaw turns the barrel from <c>forward</c> towards the cross product of
/// <c>up</c> and <c>forward</c>. Positive pitch raises it towards <c>up</c>. Offsets, limits and rates all need both
/// <c>forward</c> and <c>up</c>.</para></summary>
public partial struct LobMount
{
    /// <summary>of the hull, now; zero: not rotated</summary>
    public LobQuat rotation;
    /// <summary>The hull's angular velocity, in world space; the shot gains no velocity from it.</summary>
    public LobVec3 spin;
    /// <summary>where the barrel points at zero yaw and pitch, in the hull's space</summary>
    public LobVec3 forward;
    /// <summary>The yaw axis, in the hull's space. It passes through launcher.position. In 2D it is the screen's
    /// normal.</summary>
    public LobVec3 up;
    /// <summary>the offset from launcher.position to the pitch axis, at zero yaw; zero: none</summary>
    public LobVec3 trunnion;
    /// <summary>the offset from the pitch axis to the barrel, at zero yaw and pitch</summary>
    public LobVec3 bore;
    /// <summary>where the turret points now</summary>
    public float yaw;
    /// <summary>where the turret points now</summary>
    public float pitch;
    /// <summary>both 0: no limit. They may pass pi, such as 2.5 to 3.8 for a rear gun</summary>
    public float yawMin;
    /// <summary>both 0: no limit. They may pass pi, such as 2.5 to 3.8 for a rear gun</summary>
    public float yawMax;
    /// <summary>both 0: from straight down to straight up</summary>
    public float pitchMin;
    /// <summary>both 0: from straight down to straight up</summary>
    public float pitchMax;
    /// <summary>how fast it turns, per second; 0 or Lob.Forever: at once</summary>
    public float yawRate;
    /// <summary>how fast it turns, per second; 0 or Lob.Forever: at once</summary>
    public float pitchRate;
    /// <summary>set by Lob.TurretStep: the length of the last frame</summary>
    public float lastDt;
}

/// <summary>A launcher, with all else that decides where it can hit. Set <c>launcher</c>, and what else you
/// need.</summary>
public partial struct LobWeapon
{
    public LobLauncher launcher;
    /// <summary>of the shot; only Lob.Throw and Lob.Ricochet use its <c>bounce</c></summary>
    public LobDynamics dynamics;
    /// <summary>zeroed: there is no turret to wait for</summary>
    public LobMount mount;
    /// <summary>How near is near enough: a shot that strikes the world within this distance of the target counts as a
    /// hit. 0: it must reach the target.</summary>
    public float arrival;
    /// <summary>a shot needs a clear line only until it touches this; zeroed: a point</summary>
    public LobShape targetShape;
    /// <summary>The fraction of a blast's damage that is lost at its edge; 0: none. With 1, the damage falls linearly
    /// to nothing.</summary>
    public float falloff;
    /// <summary>The slowest throw that Lob.Throw may choose; 0: any. For a grenade launcher, set it to
    /// launcher.speed.</summary>
    public float leastSpeed;
    /// <summary>The velocity of Lob.Throw's last answer, to start its search from; zero: it searches afresh.</summary>
    public LobVec3 lastThrow;
}

/// <summary>A shot, and where the turret must turn to fire it.
/// <para>Turn to <c>yaw</c> and <c>pitch</c> whatever the status, unless it is negative. If the turret cannot fire yet,
/// they point to where it first can, such as where the target will come into range. If there is no such place, they
/// follow the target.</para></summary>
public partial struct LobSolution
{
    /// <summary>its <c>time</c> and <c>delay</c> include the wait</summary>
    public LobShot shot;
    /// <summary>the time that the turret needs to turn, on top of launcher.delay</summary>
    public float wait;
    /// <summary>Where to turn, within the mount's limits. Turn by yaw - mount.yaw as it is: wrapping that angle may
    /// send the turret through a limit.</summary>
    public float yaw;
    /// <summary>Where to turn, within the mount's limits. Turn by yaw - mount.yaw as it is: wrapping that angle may
    /// send the turret through a limit.</summary>
    public float pitch;
    /// <summary>nonzero: fire now. The status is LobStatus.Ok, and there is no wait</summary>
    public int fire;
}

/// <summary>Someone to shoot at, who may not keep to the path that you expect. The path is kept on floors and out of
/// walls, as in Lob.Engage.
/// <para>With an uncertainty u, the chance that the target is within a distance r of its path after t seconds is 1 / (1
/// + (u t^1.5 / r)^2.3). A target with gravity strays along its floor, and any other in all directions. No target
/// strays through a wall, or out of a 2D game's plane. Each strays independently of the others.</para></summary>
public partial struct LobTarget
{
    /// <summary>the target keeps this course; used only if there are no legs</summary>
    public LobBody body;
    public LobShape shape;
    /// <summary>its path, such as a forecast; may be null</summary>
    public IntPtr legs;
    public int legCount;
    /// <summary>Its median distance from its path after one second, as Lob.ForecastUncertainty gives it; 0: it keeps to
    /// its path.</summary>
    public float uncertainty;
    /// <summary>the value of a full hit on it; 0 means 1</summary>
    public float worth;
}

/// <summary>What a shot is likely to do.</summary>
public partial struct LobOdds
{
    public LobStatus status;
    /// <summary>from 0 to 1, that the shot or its blast touches any target</summary>
    public float chance;
    /// <summary>the expected damage, in full hits, each times its target's worth</summary>
    public float damage;
    /// <summary>from 0 to 1, that the shot or its blast harms an ally, such as after a target has swerved</summary>
    public float risk;
}

/// <summary>The shot that Lob.BestShot has chosen.</summary>
public partial struct LobChoice
{
    /// <summary>solution.shot.status is the status of the call</summary>
    public LobSolution solution;
    /// <summary>of that shot</summary>
    public LobOdds odds;
    /// <summary>the index of the target that it should harm most; -1 unless the status is LobStatus.Ok</summary>
    public int target;
    /// <summary>the point, which may move, that it leads; pass this to Lob.TurretStep as the target</summary>
    public LobProjectile aim;
}

public static partial class Lob
{
    /// <summary>An agent considers at most this many projectiles at once: first those that would hit it, then those
    /// that could reach it soonest.</summary>
    public const int SteerMaxThreats = 112;

    /// <summary>The budget of one call of Lob.Steer, beyond its query of the scan. When it runs out, the call returns
    /// the best plan so far. A step is about the work of simulating one physics tick.</summary>
    public const int SteerMaxSweeps = 1024;

    /// <summary>The budget of one call of Lob.Steer, beyond its query of the scan. When it runs out, the call returns
    /// the best plan so far. A step is about the work of simulating one physics tick.</summary>
    public const int SteerMaxSteps = 24576;

    /// <summary>The most missiles that may home on one agent, and how many seconds Lob.Steer simulates each ahead. It
    /// looks less far if all of them together would take over 1,440 ticks. A tick by LobGuidance.Intercept counts as
    /// three.</summary>
    public const int SteerMaxMissiles = 16;

    /// <summary>The most missiles that may home on one agent, and how many seconds Lob.Steer simulates each ahead. It
    /// looks less far if all of them together would take over 1,440 ticks. A tick by LobGuidance.Intercept counts as
    /// three.</summary>
    public const int SteerMissileSeconds = 6;

    /// <summary>One call of Lob.Chase samples the target's path at most this many times, and makes at most 128 sweeps.
    /// Lob.Arrive may take twice as many of each, for a target that it cannot keep up with.</summary>
    public const int ChaseMaxLooks = 4096;

    /// <summary>Lob.MissileImpact looks this many ticks ahead at 60 Hz, which is 68 s. At faster rates, up to 240 Hz,
    /// it also looks 68 s ahead. It makes at most two sweeps for each tick, and far fewer where the missile flies
    /// straight.</summary>
    public const int MissileMaxTicks = 4096;

    /// <summary>A call with more targets than this is refused with LobStatus.BadArgument.</summary>
    public const int OddsMaxTargets = 64;

    /// <summary>The budget of one call of Lob.Predict. Past any of these, it answers LobStatus.CutShort. A step is
    /// lob's unit of work: about what it takes to simulate one physics tick.</summary>
    public const int PredictMaxLegs = 1024;

    /// <summary>The budget of one call of Lob.Predict. Past any of these, it answers LobStatus.CutShort. A step is
    /// lob's unit of work: about what it takes to simulate one physics tick.</summary>
    public const int PredictMaxSweeps = 8192;

    /// <summary>The budget of one call of Lob.Predict. Past any of these, it answers LobStatus.CutShort. A step is
    /// lob's unit of work: about what it takes to simulate one physics tick.</summary>
    public const int PredictMaxSteps = 49152;

    /// <summary>A forecast never has more legs than this.</summary>
    public const int ForecastMaxLegs = 32;

    /// <summary>A scan holds at most this many projectiles.</summary>
    public const int ScanMaxCount = 16777216;

    /// <summary>The budget of one call of Lob.Engage. Past either of these, it answers LobStatus.CutShort. A step is
    /// about the work of simulating one physics tick. Under a <c>force</c> or a <c>turn</c>, it may take four times as
    /// many steps in all.</summary>
    public const int EngageMaxSweeps = 4096;

    /// <summary>The budget of one call of Lob.Engage. Past either of these, it answers LobStatus.CutShort. A step is
    /// about the work of simulating one physics tick. Under a <c>force</c> or a <c>turn</c>, it may take four times as
    /// many steps in all.</summary>
    public const int EngageMaxSteps = 49152;

    /// <summary>Lob.Engage simulates a shot through air or under a force tick by tick, for at most this many
    /// ticks.</summary>
    public const int EngageMaxTicks = 65536;

    /// <summary>The budget of one call of Lob.Throw or Lob.Ricochet. When it runs out, the call returns the best shot
    /// so far.</summary>
    public const int SearchMaxSweeps = 16384;

    /// <summary>The budget of one call of Lob.Throw or Lob.Ricochet. When it runs out, the call returns the best shot
    /// so far.</summary>
    public const int SearchMaxSteps = 1048576;

    /// <summary>Describes a status in a few words, for a log. The text is never null, and is not to be freed.</summary>
    [DllImport(Library, EntryPoint = "lob_status_text", CallingConvention = Cdecl)]
    public static extern IntPtr StatusText(LobStatus status);

    /// <summary>Makes a vector.</summary>
    [DllImport(Library, EntryPoint = "lob_v3", CallingConvention = Cdecl)]
    public static extern LobVec3 V3(float x, float y, float z);

    /// <summary>Makes the physics of smooth linear drag, where dv/dt = acceleration - drag x v. <c>drag</c> must not be
    /// negative.</summary>
    [DllImport(Library, EntryPoint = "lob_physics_drag", CallingConvention = Cdecl)]
    public static extern LobPhysics PhysicsDrag(float drag);

    /// <summary>Moves a body on by <c>time</c>, as its engine would. A negative time moves it back.</summary>
    [DllImport(Library, EntryPoint = "lob_advance", CallingConvention = Cdecl)]
    public static extern LobBody Advance(ref LobBody body, float time);

    /// <summary>Checks a body's numbers. It returns LobStatus.Ok, or the status with which other calls would refuse the
    /// body.</summary>
    [DllImport(Library, EntryPoint = "lob_body_check", CallingConvention = Cdecl)]
    public static extern LobStatus BodyCheck(ref LobBody body);

    /// <summary>Estimates where a body is now and how it moves, from its past positions, by least squares.
    /// <para>- <c>snapshots</c>: oldest first, at any intervals. A velocity needs two different times, and an
    /// acceleration three. With fewer, each is left zero.</para>
    /// <para>LobStatus.Ok: the body was estimated.</para>
    /// <para>LobStatus.None: there are no snapshots.</para></summary>
    public static LobMotion Estimate(LobWaypoint[] snapshots, int count, LobFit fit) =>
        UncheckedEstimate(Checked(snapshots, count, nameof(snapshots)), count, fit);

    [DllImport(Library, EntryPoint = "lob_estimate", CallingConvention = Cdecl)]
    static extern LobMotion UncheckedEstimate([In] LobWaypoint[] snapshots, int count, LobFit fit);

    /// <summary>Lists points along a body's trajectory, to draw it. They are evenly spaced in time, from now to
    /// <c>duration</c>.
    /// <para>- <c>tolerance</c>: how far the lines between the points may be from the true curve.</para>
    /// <para>- <c>points</c>: gets the points. If it is too short, it still gets the whole curve, more coarsely. With
    /// no array, the call only counts.</para>
    /// <para>LobStatus.Ok: the points were written.</para></summary>
    public static LobList Trace(ref LobBody body, float duration, float tolerance, LobWaypoint[] points, int capacity)
            =>
        UncheckedTrace(ref body, duration, tolerance, Checked(points, capacity, nameof(points)), capacity);

    [DllImport(Library, EntryPoint = "lob_trace", CallingConvention = Cdecl)]
    static extern LobList UncheckedTrace(ref LobBody body, float duration, float tolerance,
            [In, Out] LobWaypoint[] points, int capacity);

    /// <summary>Finds how close two bodies come between now and <c>horizon</c>, which may be Lob.Forever.</summary>
    [DllImport(Library, EntryPoint = "lob_closest_approach", CallingConvention = Cdecl)]
    public static extern LobApproach ClosestApproach(ref LobBody a, ref LobBody b, float horizon);

    /// <summary>Makes a sphere, or in 2D a circle.</summary>
    [DllImport(Library, EntryPoint = "lob_sphere", CallingConvention = Cdecl)]
    public static extern LobShape Sphere(float radius);

    /// <summary>Makes a capsule. <c>halfAxis</c> runs from its centre to the centre of one end's half-sphere.</summary>
    [DllImport(Library, EntryPoint = "lob_capsule", CallingConvention = Cdecl)]
    public static extern LobShape Capsule(LobVec3 halfAxis, float radius);

    /// <summary>Makes a box. To round its edges, set <c>radius</c> on the result.</summary>
    [DllImport(Library, EntryPoint = "lob_box", CallingConvention = Cdecl)]
    public static extern LobShape Box(LobVec3 halfExtents, LobQuat rotation);

    /// <summary>Makes an explosion, as a projectile: a still sphere that exists for an instant, <c>delay</c> from
    /// now.</summary>
    [DllImport(Library, EntryPoint = "lob_blast", CallingConvention = Cdecl)]
    public static extern LobProjectile Blast(LobVec3 center, float radius, float delay);

    /// <summary>Finds when a projectile first touches a collider, while both move. It never misses a touch, or reports
    /// one late. A projectile that appears already touching hits at that moment.
    /// <para>- <c>horizon</c>: how far ahead in time to look. It may be 0 or Lob.Forever.</para>
    /// <para>LobStatus.Ok: it hits.</para>
    /// <para>LobStatus.None: it misses.</para></summary>
    [DllImport(Library, EntryPoint = "lob_impact", CallingConvention = Cdecl)]
    public static extern LobHit Impact(ref LobProjectile projectile, ref LobCollider collider, float horizon);

    /// <summary>Finds when a projectile first touches an endless floor or wall.
    /// <para>- <c>point</c>: any point on the surface.</para>
    /// <para>- <c>normal</c>: points out of the surface, and may have any length. Everything behind the surface is
    /// solid.</para>
    /// <para>The horizon and the statuses are those of Lob.Impact.</para></summary>
    [DllImport(Library, EntryPoint = "lob_impact_plane", CallingConvention = Cdecl)]
    public static extern LobHit ImpactPlane(ref LobProjectile projectile, LobVec3 point, LobVec3 normal, float horizon);

    /// <summary>Predicts a projectile's path: through air, bouncing off surfaces, and rolling to rest. The path ends at
    /// the horizon, at the end of the projectile's lifetime, or at a contact from which it does not bounce.
    /// <para>- <c>start</c>: the projectile. If it has a <c>blast</c>, the path's last leg is that explosion, unless
    /// the horizon comes first.</para>
    /// <para>- <c>dynamics</c>, <c>world</c>: may be zeroed.</para>
    /// <para>- <c>horizon</c>: how far ahead in time to predict. It may be Lob.Forever.</para>
    /// <para>- <c>legs</c>: gets the path. Each leg has the projectile's radius and layers. With no array, the call
    /// only counts.</para>
    /// <para>LobStatus.Ok: the whole path was written.</para>
    /// <para>LobStatus.None: the projectile does not exist before the horizon.</para>
    /// <para>LobStatus.CutShort: the array is too short, or the call's budget ran out. The legs that were written are
    /// right.</para></summary>
    public static LobPrediction Predict(ref LobProjectile start, ref LobDynamics dynamics, ref LobWorld world,
            float horizon, LobProjectile[] legs, int capacity) =>
        UncheckedPredict(ref start, ref dynamics, ref world, horizon, Checked(legs, capacity, nameof(legs)), capacity);

    [DllImport(Library, EntryPoint = "lob_predict", CallingConvention = Cdecl)]
    static extern LobPrediction UncheckedPredict(ref LobProjectile start, ref LobDynamics dynamics, ref LobWorld world,
            float horizon, [In, Out] LobProjectile[] legs, int capacity);

    /// <summary>Makes a path from waypoints, such as a patrol or the steps of your own simulation. The path starts now,
    /// and stays at the last waypoint for ever.
    /// <para>- <c>waypoints</c>: in time order. Some may lie in the past.</para>
    /// <para>- <c>tolerance</c>: with 0, the path runs straight between the waypoints. Otherwise it is a few curved
    /// legs that pass within this distance of each.</para>
    /// <para>LobStatus.Ok: the path was written.</para>
    /// <para>LobStatus.None: there are no waypoints.</para>
    /// <para>LobStatus.CutShort: the array holds only the first legs.</para></summary>
    public static LobList PathThrough(LobWaypoint[] waypoints, int count, float tolerance, LobProjectile[] legs,
            int capacity) =>
        UncheckedPathThrough(Checked(waypoints, count, nameof(waypoints)), count, tolerance,
            Checked(legs, capacity, nameof(legs)), capacity);

    [DllImport(Library, EntryPoint = "lob_path_through", CallingConvention = Cdecl)]
    static extern LobList UncheckedPathThrough([In] LobWaypoint[] waypoints, int count, float tolerance,
            [In, Out] LobProjectile[] legs, int capacity);

    /// <summary>Predicts a target's path from its past positions alone. It recognises steady motion, speeding up,
    /// braking, turning, strafing in a rhythm, and falling. Any other target, such as most players, is expected to keep
    /// its course for about as long as it has kept courses so far.
    /// <para>- <c>snapshots</c>: oldest first, at negative times. The best is about 3 s of them, at 10 to 60 a second.
    /// Only the newest 192 are used, and fewer than 8 give a straight line.</para>
    /// <para>- <c>gravity</c>: pass it for a walker or a ball, and zero for a flyer. A jump is expected to land at the
    /// height where it began. Calls that take a world then move the path onto the real floors, and out of walls.</para>
    /// <para>- <c>horizon</c>: how long the path lasts.</para>
    /// <para>LobStatus.Ok: the path was written.</para>
    /// <para>LobStatus.None: there are no snapshots.</para>
    /// <para>LobStatus.CutShort: the array holds only the first legs.</para></summary>
    public static LobList Forecast(LobWaypoint[] snapshots, int count, LobVec3 gravity, float horizon,
            LobProjectile[] legs, int capacity) =>
        UncheckedForecast(Checked(snapshots, count, nameof(snapshots)), count, gravity, horizon,
            Checked(legs, capacity, nameof(legs)), capacity);

    [DllImport(Library, EntryPoint = "lob_forecast", CallingConvention = Cdecl)]
    static extern LobList UncheckedForecast([In] LobWaypoint[] snapshots, int count, LobVec3 gravity, float horizon,
            [In, Out] LobProjectile[] legs, int capacity);

    /// <summary>Estimates how wrong Lob.Forecast is likely to be, for the same snapshots and gravity. It returns the
    /// median distance between the target and the forecast after one second. Use it as a LobTarget's
    /// <c>uncertainty</c>.
    /// <para>It is near 0 for a target whose motion the forecast has recognised. A target that has only just been seen
    /// is assumed to be as erratic as a player who runs at its speed, so one that stands still gets 0. For bad input it
    /// is -1.</para></summary>
    public static float ForecastUncertainty(LobWaypoint[] snapshots, int count, LobVec3 gravity) =>
        UncheckedForecastUncertainty(Checked(snapshots, count, nameof(snapshots)), count, gravity);

    [DllImport(Library, EntryPoint = "lob_forecast_uncertainty", CallingConvention = Cdecl)]
    static extern float UncheckedForecastUncertainty([In] LobWaypoint[] snapshots, int count, LobVec3 gravity);

    /// <summary>Returns the body on a path at a time. Before the path starts or after it ends, it returns the body at
    /// that end.</summary>
    public static LobBody PathAt(LobProjectile[] legs, int count, float time) =>
        UncheckedPathAt(Checked(legs, count, nameof(legs)), count, time);

    [DllImport(Library, EntryPoint = "lob_path_at", CallingConvention = Cdecl)]
    static extern LobBody UncheckedPathAt([In] LobProjectile[] legs, int count, float time);

    /// <summary>Moves a stored path on by <c>dt</c>, so that its times count from the new frame. It changes the legs in
    /// place, and removes those that are over.
    /// <para>Each call rounds the legs a little. To avoid that, keep the path as it is, and add its age to the times
    /// that you ask about.</para>
    /// <para>LobStatus.Ok: some legs are left.</para>
    /// <para>LobStatus.None: the path is over.</para></summary>
    public static LobList PathAdvance(LobProjectile[] legs, int count, float dt) =>
        UncheckedPathAdvance(Checked(legs, count, nameof(legs)), count, dt);

    [DllImport(Library, EntryPoint = "lob_path_advance", CallingConvention = Cdecl)]
    static extern LobList UncheckedPathAdvance([In, Out] LobProjectile[] legs, int count, float dt);

    /// <summary>Finds when a shot on one path first touches a target on another. Each exists only while its path lasts.
    /// <para>- <c>shot</c>: the shot's path. To be sure of every hit that a predicted shot makes, add the prediction's
    /// tolerance to the radius of its legs.</para>
    /// <para>- <c>target</c>, <c>shape</c>: the target's path and shape. The radius of its legs is not used.</para>
    /// <para>The horizon and the statuses are those of Lob.Impact.</para></summary>
    public static LobHit PathImpact(LobProjectile[] shot, int shotCount, LobProjectile[] target, int targetCount,
            ref LobShape shape, float horizon) =>
        UncheckedPathImpact(Checked(shot, shotCount, nameof(shot)), shotCount,
            Checked(target, targetCount, nameof(target)), targetCount, ref shape, horizon);

    [DllImport(Library, EntryPoint = "lob_path_impact", CallingConvention = Cdecl)]
    static extern LobHit UncheckedPathImpact([In] LobProjectile[] shot, int shotCount, [In] LobProjectile[] target,
            int targetCount, ref LobShape shape, float horizon);

    /// <summary>Flies a missile for one tick. It changes the missile's position, velocity and age. If the shot still
    /// has a delay, the tick only counts that down.
    /// <para>- <c>target</c>: as it is now. Without one, the missile does not steer.</para>
    /// <para>LobStatus.Ok: the tick was flown.</para>
    /// <para>LobStatus.None: the missile's lifetime is over, and it has not moved.</para></summary>
    [DllImport(Library, EntryPoint = "lob_missile_step", CallingConvention = Cdecl)]
    public static extern LobStatus MissileStep(ref LobMissile missile, ref LobBody target);

    /// <summary>Predicts whether a missile will hit its target, by flying it ahead exactly as Lob.MissileStep would.
    /// <para>- <c>target</c>, <c>shape</c>: the target's path and shape. The path is kept on floors and out of walls,
    /// as in Lob.Engage.</para>
    /// <para>- <c>world</c>: may be zeroed.</para>
    /// <para>- <c>horizon</c>: how far ahead in time to look. It may be Lob.Forever.</para>
    /// <para>LobStatus.Ok: it hits.</para>
    /// <para>LobStatus.None: it has not hit when its lifetime, the target's path or the horizon ends.</para>
    /// <para>LobStatus.Blocked: it first strikes the world, or an ally other than its shooter. The result is that
    /// contact.</para>
    /// <para>LobStatus.CutShort: it is still flying after Lob.MissileMaxTicks.</para></summary>
    public static LobHit MissileImpact(ref LobMissile missile, LobProjectile[] target, int count, ref LobShape shape,
            ref LobWorld world, float horizon) =>
        UncheckedMissileImpact(ref missile, Checked(target, count, nameof(target)), count, ref shape, ref world,
            horizon);

    [DllImport(Library, EntryPoint = "lob_missile_impact", CallingConvention = Cdecl)]
    static extern LobHit UncheckedMissileImpact(ref LobMissile missile, [In] LobProjectile[] target, int count,
            ref LobShape shape, ref LobWorld world, float horizon);

    /// <summary>Returns the bytes that a scan of <c>count</c> projectiles needs: 66 for each, and under 2 KiB more. It
    /// returns 0 for a count above Lob.ScanMaxCount.</summary>
    [DllImport(Library, EntryPoint = "lob_scan_size", CallingConvention = Cdecl)]
    public static extern UIntPtr ScanSize(int count);

    /// <summary>Sorts projectiles by place, so that Lob.ScanQuery and Lob.Steer find those near an agent quickly.
    /// <para>- <c>memory</c>: <c>size</c> bytes of your own, at any alignment. The scan uses them until its last
    /// query.</para>
    /// <para>- <c>projectiles</c>: must also stay as they are until then. Any with bad numbers are left out, and
    /// counted in <c>skipped</c>.</para>
    /// <para>- <c>horizon</c>: how far ahead in time the queries look. A short one is faster.</para>
    /// <para>LobStatus.Ok: the scan is ready.</para>
    /// <para>LobStatus.NoRoom: <c>size</c> is less than Lob.ScanSize. After any bad status, each query of the scan
    /// returns that status too.</para></summary>
    [DllImport(Library, EntryPoint = "lob_scan_build", CallingConvention = Cdecl)]
    public static extern LobStatus ScanBuild(out LobScan scan, IntPtr memory, UIntPtr size, IntPtr projectiles,
            int count, float horizon);

    /// <summary>Lists the projectiles that will hit a collider, exactly as Lob.Impact would judge each.
    /// <para>- <c>reach</c>: is added to the collider's radius, to find near misses too.</para>
    /// <para>- <c>ignoreLayers</c>: a projectile whose <c>layers</c> share a bit with this is skipped.</para>
    /// <para>- <c>hits</c>: gets the hits, the soonest first, and ties by index.</para>
    /// <para>LobStatus.Ok: there are hits, and a short array gets the soonest.</para>
    /// <para>LobStatus.None: there are none.</para></summary>
    public static LobList ScanQuery(ref LobScan scan, ref LobCollider collider, float reach, uint ignoreLayers,
            LobScanHit[] hits, int capacity) =>
        UncheckedScanQuery(ref scan, ref collider, reach, ignoreLayers, Checked(hits, capacity, nameof(hits)),
            capacity);

    [DllImport(Library, EntryPoint = "lob_scan_query", CallingConvention = Cdecl)]
    static extern LobList UncheckedScanQuery(ref LobScan scan, ref LobCollider collider, float reach, uint ignoreLayers,
            [In, Out] LobScanHit[] hits, int capacity);

    /// <summary>Dodges projectiles, blasts and missiles, while keeping as close to the agent's wish as it can. Call it
    /// once a frame, and hand the result to the character's controller.
    /// <para>A standing agent makes the smallest dodge. A moving agent keeps going: it weaves through fire and goes
    /// round mines. It runs if that is enough; or else it crouches, or else jumps, or else dashes. It does no
    /// pathfinding, so a wall in the way of the wish is for your game to handle.</para>
    /// <para>- <c>mind</c>: keep one for each agent.</para>
    /// <para>- <c>threats</c>: a scan of the projectiles; may be zeroed. A horizon of 1 to 2 s suits most games. If a
    /// projectile is a path, put its legs next to each other.</para>
    /// <para>- <c>ids</c>: a number for each projectile in the scan, which stays the same from frame to frame. All legs
    /// of one path share a number. It may be null if each projectile keeps its index.</para>
    /// <para>- <c>world</c>: may be zeroed. Its solids and its sweep stop shots, sight and the agent. A dodge follows
    /// their ramps and stairs, and keeps away from ledges and allies. Where they hold no floor, the floor is the ground
    /// plane, or else flat.</para>
    /// <para>- <c>dt</c>: the time until the next call, or 0 in a paused game. The manual's page on engines says how
    /// lob expects the controller to move in that time.</para>
    /// <para>LobStatus.None: there is nothing to dodge, and <c>velocity</c> is the wish. No threat that the agent knows
    /// of hits it within the horizon, whether the agent gets on or is stopped by a wall or a ledge. LobStatus.Ok: the
    /// agent is dodging, and no threat that it knows of hits its plan within the horizon. LobStatus.Trapped: no safe
    /// plan was found, so this is the one with the least harm. The next call searches again.</para></summary>
    public static LobSteering Steer(ref LobAgent agent, ref LobMind mind, ref LobScan threats, uint[] ids,
            ref LobWorld world, float dt) =>
        UncheckedSteer(ref agent, ref mind, ref threats, Checked(ids, threats.count, nameof(ids)), ref world, dt);

    [DllImport(Library, EntryPoint = "lob_steer", CallingConvention = Cdecl)]
    static extern LobSteering UncheckedSteer(ref LobAgent agent, ref LobMind mind, ref LobScan threats, [In] uint[] ids,
            ref LobWorld world, float dt);

    /// <summary>Returns the path that the last call of Lob.Steer planned for the agent's centre, to draw it or to share
    /// it. The path assumes that the floor goes on at its present slope. If the agent knows of no threat, the path is
    /// its wish, and ignores walls.
    /// <para>LobStatus.Ok: the path was written.</para>
    /// <para>LobStatus.None: this mind has not been used in Lob.Steer yet.</para>
    /// <para>LobStatus.CutShort: the array holds only the first legs.</para></summary>
    public static LobList SteerPath(ref LobAgent agent, ref LobMind mind, LobProjectile[] legs, int capacity) =>
        UncheckedSteerPath(ref agent, ref mind, Checked(legs, capacity, nameof(legs)), capacity);

    [DllImport(Library, EntryPoint = "lob_steer_path", CallingConvention = Cdecl)]
    static extern LobList UncheckedSteerPath(ref LobAgent agent, ref LobMind mind, [In, Out] LobProjectile[] legs,
            int capacity);

    /// <summary>Aims a launcher at a moving target's centre. If several shots fit the launcher's arc, it returns the
    /// one that arrives first. For walls, air or a turret, see Lob.Engage.
    /// <para>LobStatus.Ok: the shot hits.</para>
    /// <para>LobStatus.TooLate: the shot would hit, but its lifetime ends first.</para>
    /// <para>LobStatus.OutOfReach: no shot hits. The result is the best miss, and <c>miss</c> says how far off it
    /// is.</para></summary>
    [DllImport(Library, EntryPoint = "lob_aim", CallingConvention = Cdecl)]
    public static extern LobShot Aim(ref LobLauncher launcher, ref LobBody target);

    /// <summary>Aims many shots at once, with SIMD. It is fast for the low arc with no thrust or delay, at targets with
    /// zeroed physics. Any other shot costs as much as Lob.Aim.
    /// <para>- <c>launchers</c>: one launcher for all the targets, or one for each.</para>
    /// <para>- <c>shots</c>: gets one result for each target. It is that of Lob.Aim, up to rounding, but one that is
    /// out of reach holds only its status.</para>
    /// <para>LobStatus.Ok: the shots were written, each with its own status.</para></summary>
    public static LobStatus AimBatch(LobLauncher[] launchers, int launcherCount, LobBody[] targets, int count,
            LobShot[] shots) =>
        UncheckedAimBatch(Checked(launchers, launcherCount, nameof(launchers)), launcherCount,
            Checked(targets, count, nameof(targets)), count, Checked(shots, count, nameof(shots)));

    [DllImport(Library, EntryPoint = "lob_aim_batch", CallingConvention = Cdecl)]
    static extern LobStatus UncheckedAimBatch([In] LobLauncher[] launchers, int launcherCount, [In] LobBody[] targets,
            int count, [In, Out] LobShot[] shots);

    /// <summary>Finds the lowest throw that clears a wall and hits the target.
    /// <para>- <c>launcher</c>: needs an acceleration, and no thrust. Its speed is the most to use, and its arc is
    /// ignored.</para>
    /// <para>- <c>cover</c>: a point on top of the wall. The wall is taken to run across the throw, which clears it by
    /// launcher.radius.</para>
    /// <para>The statuses are those of Lob.Aim. If no throw clears the wall, the best miss is the highest
    /// throw.</para></summary>
    [DllImport(Library, EntryPoint = "lob_aim_over", CallingConvention = Cdecl)]
    public static extern LobShot AimOver(ref LobLauncher launcher, ref LobBody target, LobVec3 cover);

    /// <summary>Returns the shot that a launcher fires at full speed along <c>direction</c>, as for a trajectory
    /// preview. <c>direction</c> may have any length. There is no target, so the result's <c>time</c> and <c>point</c>
    /// are when and where the shot leaves.</summary>
    [DllImport(Library, EntryPoint = "lob_aim_along", CallingConvention = Cdecl)]
    public static extern LobShot AimAlong(ref LobLauncher launcher, LobVec3 direction);

    /// <summary>Turns a shot into a projectile, for Lob.Impact, Lob.Predict or a scan. If the status says that there is
    /// no shot, the projectile hits nothing.
    /// <para>Lob.Impact knows nothing of air drag or forces. To ask whether a shot from Lob.Engage will hit, call
    /// Lob.ShotOdds.</para></summary>
    [DllImport(Library, EntryPoint = "lob_shot_projectile", CallingConvention = Cdecl)]
    public static extern LobProjectile ShotProjectile(ref LobLauncher launcher, ref LobShot shot);

    /// <summary>Steers an agent to touch a moving target as soon as it can. Call it once a frame. It does no
    /// pathfinding, and ignores walls in the agent's way.
    /// <para>- <c>agent</c>: one with <c>up</c> stays on its floor, so a fielder runs to where the ball will come
    /// down.</para>
    /// <para>- <c>target</c>: its path. The target is a sphere with the radius of its legs.</para>
    /// <para>- <c>world</c>: keeps the target on floors and out of walls, and gives a 2D game's plane. It may be
    /// zeroed; a target that walks then lands at the agent's own height.</para>
    /// <para>- <c>dt</c>: the controller's time step, or 0 in a paused game.</para>
    /// <para>LobStatus.Ok: the agent gets there.</para>
    /// <para>LobStatus.OutOfReach: it cannot. <c>velocity</c> takes it as near as it can get, and <c>time</c> is when
    /// it is nearest.</para>
    /// <para>LobStatus.TooLate: the target's path ends first. The result is as for
    /// LobStatus.OutOfReach.</para></summary>
    public static LobPursuit Chase(ref LobAgent agent, LobProjectile[] target, int count, ref LobWorld world, float dt)
            =>
        UncheckedChase(ref agent, Checked(target, count, nameof(target)), count, ref world, dt);

    [DllImport(Library, EntryPoint = "lob_chase", CallingConvention = Cdecl)]
    static extern LobPursuit UncheckedChase(ref LobAgent agent, [In] LobProjectile[] target, int count,
            ref LobWorld world, float dt);

    /// <summary>Steers an agent to a target's centre, and then to move along with it. Use it to stop at a waypoint, to
    /// dock, or to keep formation. Once the agent is there, <c>time</c> is 0, and <c>velocity</c> keeps it there.
    /// <para>An agent with <c>up</c> ignores the target's height. A vehicle matches the target's speed but not its
    /// direction, and its <c>time</c> is an estimate. A vehicle has arrived within a quarter of its half-width.</para>
    /// <para>The arguments and statuses are those of Lob.Chase.</para></summary>
    public static LobPursuit Arrive(ref LobAgent agent, LobProjectile[] target, int count, ref LobWorld world, float dt)
            =>
        UncheckedArrive(ref agent, Checked(target, count, nameof(target)), count, ref world, dt);

    [DllImport(Library, EntryPoint = "lob_arrive", CallingConvention = Cdecl)]
    static extern LobPursuit UncheckedArrive(ref LobAgent agent, [In] LobProjectile[] target, int count,
            ref LobWorld world, float dt);

    /// <summary>Leads a target with a straight shot, so that the two meet as early as they can.
    /// <para>- <c>origin</c>, <c>speed</c>: the shot leaves from there now, at that speed. A speed of Lob.Forever is a
    /// hitscan beam.</para>
    /// <para>- <c>targetPosition</c>, <c>targetVelocity</c>: the target now. It keeps that velocity.</para>
    /// <para>LobStatus.Ok: they meet.</para>
    /// <para>LobStatus.OutOfReach: the target outruns the shot. The result then points straight at the target, with a
    /// time of 0.</para></summary>
    [DllImport(Library, EntryPoint = "lob_intercept", CallingConvention = Cdecl)]
    public static extern LobShot Intercept(LobVec3 origin, float speed, LobVec3 targetPosition, LobVec3 targetVelocity);

    /// <summary>Solves a x^2 + b x + c = 0, also if <c>a</c> is 0. The count of roots is exact, and each root is
    /// correct to within one step of a float.
    /// <para>LobStatus.Ok: there is one root, or two.</para>
    /// <para>LobStatus.None: there is no real root that fits in a float.</para>
    /// <para>LobStatus.EveryX: a, b and c are all 0.</para></summary>
    [DllImport(Library, EntryPoint = "lob_solve_quadratic", CallingConvention = Cdecl)]
    public static extern LobRoots SolveQuadratic(float a, float b, float c);

    /// <summary>Finds the shortest sidestep that makes one projectile miss. The step goes to the side of the line of
    /// fire that the collider is already on. From a blast, or a shot that falls straight down, it goes outwards.
    /// <para>- <c>self</c>: the collider that dodges.</para>
    /// <para>- <c>planeNormal</c>: the step is perpendicular to this. Pass "up" on the ground, +z in 2D, and zero in
    /// free flight.</para>
    /// <para>- <c>horizon</c>: hits after this time do not count.</para>
    /// <para>LobStatus.Ok: step aside.</para>
    /// <para>LobStatus.None: the projectile misses anyway.</para>
    /// <para>LobStatus.Trapped: no step is enough.</para></summary>
    [DllImport(Library, EntryPoint = "lob_dodge", CallingConvention = Cdecl)]
    public static extern LobSidestep Dodge(ref LobProjectile projectile, ref LobCollider self, LobVec3 planeNormal,
            float horizon);

    /// <summary>Matches PhysX 4 and 5, and so Unity's 3D physics.</summary>
    [DllImport(Library, EntryPoint = "lob_physics_physx", CallingConvention = Cdecl)]
    public static extern LobPhysics PhysicsPhysx(float dt, float damping);

    /// <summary>Matches Box2D 2.4, and so Unity's Rigidbody2D.</summary>
    [DllImport(Library, EntryPoint = "lob_physics_box2d_v2", CallingConvention = Cdecl)]
    public static extern LobPhysics PhysicsBox2dV2(float dt, float damping);

    /// <summary>Matches Box2D 3. <c>substeps</c> is usually 4.</summary>
    [DllImport(Library, EntryPoint = "lob_physics_box2d_v3", CallingConvention = Cdecl)]
    public static extern LobPhysics PhysicsBox2dV3(float dt, int substeps, float damping);

    /// <summary>Matches Godot 3 and 4. In Godot 4, <c>damping</c> is by default the body's own plus the project's 0.1.
    /// The manual's page on engines has the other cases.</summary>
    [DllImport(Library, EntryPoint = "lob_physics_godot", CallingConvention = Cdecl)]
    public static extern LobPhysics PhysicsGodot(float dt, float damping);

    /// <summary>Matches Jolt. <c>substeps</c> is its number of collision steps.</summary>
    [DllImport(Library, EntryPoint = "lob_physics_jolt", CallingConvention = Cdecl)]
    public static extern LobPhysics PhysicsJolt(float dt, int substeps, float damping);

    /// <summary>Matches Bullet. <c>damping</c> is the fraction of the velocity that is lost in a second.</summary>
    [DllImport(Library, EntryPoint = "lob_physics_bullet", CallingConvention = Cdecl)]
    public static extern LobPhysics PhysicsBullet(float dt, float damping);

    /// <summary>Matches Chipmunk2D. <c>damping</c> is the fraction of the velocity that is kept in a second, so 1 is
    /// none.</summary>
    [DllImport(Library, EntryPoint = "lob_physics_chipmunk", CallingConvention = Cdecl)]
    public static extern LobPhysics PhysicsChipmunk(float dt, float damping);

    /// <summary>Matches ODE. <c>damping</c> is the fraction of the velocity that is lost in a step.</summary>
    [DllImport(Library, EntryPoint = "lob_physics_ode", CallingConvention = Cdecl)]
    public static extern LobPhysics PhysicsOde(float dt, float damping);

    /// <summary>Matches Rapier. <c>dt</c> is the world's timestep, and <c>substeps</c> its solver iterations, usually
    /// 4.</summary>
    [DllImport(Library, EntryPoint = "lob_physics_rapier", CallingConvention = Cdecl)]
    public static extern LobPhysics PhysicsRapier(float dt, int substeps, float damping);

    /// <summary>Matches Havok, and so Babylon.js.</summary>
    [DllImport(Library, EntryPoint = "lob_physics_havok", CallingConvention = Cdecl)]
    public static extern LobPhysics PhysicsHavok(float dt, float damping);

    /// <summary>Matches a game's own loop. <c>keep</c> is the fraction of the velocity that each step keeps: 1 without
    /// damping.</summary>
    [DllImport(Library, EntryPoint = "lob_physics_loop", CallingConvention = Cdecl)]
    public static extern LobPhysics PhysicsLoop(float dt, LobStepOrder order, float keep);

    /// <summary>Aims like Lob.Aim, but with a marksman's two mistakes. It leads the target by only skill x the right
    /// lead. And it turns the barrel by a random angle of up to (1 - skill) x spread.
    /// <para>- <c>seed</c>: picks the random angle. The same seed gives the same shot.</para>
    /// <para>The result's <c>status</c> and <c>time</c> are what the marksman believes. <c>point</c> is where the
    /// target really is at that time, and <c>miss</c> is how far off the shot really is.</para></summary>
    [DllImport(Library, EntryPoint = "lob_aim_skilled", CallingConvention = Cdecl)]
    public static extern LobShot AimSkilled(ref LobLauncher launcher, ref LobBody target, ref LobMarksman marksman,
            uint seed);

    /// <summary>Aims a warning shot, which passes close by the target.
    /// <para>- <c>side</c>: points to the side on which the shot should pass. Zero allows any side.</para>
    /// <para>- <c>clearance</c>: the shot never comes closer to the target than this.</para>
    /// <para>The statuses are those of Lob.Aim, and: LobStatus.Trapped: every shot on that side would come too close,
    /// so the result holds none.</para></summary>
    [DllImport(Library, EntryPoint = "lob_aim_near_miss", CallingConvention = Cdecl)]
    public static extern LobShot AimNearMiss(ref LobLauncher launcher, ref LobCollider target, LobVec3 side,
            float clearance);

    /// <summary>Aims a weapon at a target on any path: through air, past walls and allies, and with a turret that has
    /// to turn. To run a turret from frame to frame, call Lob.TurretStep instead.
    /// <para>- <c>weapon</c>: if its arc is blocked, only LobArc.Soonest, LobArc.Either and LobArc.High try other
    /// shots. If the target's centre is hidden, it aims at a part of targetShape that shows.</para>
    /// <para>- <c>target</c>: a path. A target that keeps its course is one leg. Give a walker or a vehicle its
    /// gravity, and it is expected to land on floors, take stairs and slide along walls. See "Targets in a level" in
    /// the guide.</para>
    /// <para>- <c>world</c>: may be zeroed. Neither the shot nor its blast will touch an ally.</para>
    /// <para>LobStatus.Ok: the shot hits, if it is fired after <c>wait</c>.</para>
    /// <para>LobStatus.OutOfReach: the target is out of range, or its path has not begun. The shot is the best
    /// miss.</para>
    /// <para>LobStatus.TooLate: the shot would hit, but its lifetime or the target's path ends first.</para>
    /// <para>LobStatus.Blocked: the world or an ally is in the way. The shot is the one that would hit without
    /// them.</para>
    /// <para>LobStatus.PastLimits: the turret cannot point there, or never catches up. The shot is the one that would
    /// hit without it.</para>
    /// <para>LobStatus.CutShort: the call's budget ran out, and there is no shot.</para></summary>
    public static LobSolution Engage(ref LobWeapon weapon, LobProjectile[] target, int count, ref LobWorld world) =>
        UncheckedEngage(ref weapon, Checked(target, count, nameof(target)), count, ref world);

    [DllImport(Library, EntryPoint = "lob_engage", CallingConvention = Cdecl)]
    static extern LobSolution UncheckedEngage(ref LobWeapon weapon, [In] LobProjectile[] target, int count,
            ref LobWorld world);

    /// <summary>Runs a turret for one frame: aims as Lob.Engage does, turns weapon.mount as far as it can, and says
    /// when to fire. If <c>fire</c> is set, spawn the shot at shot.origin with shot.velocity, after launcher.delay if
    /// the gun has a wind-up.
    /// <para>It also fires a gun that cannot turn to the target's centre, if a shot along the barrel would strike
    /// targetShape.</para>
    /// <para>- <c>dt</c>: the time since the last call. It may vary from frame to frame.</para>
    /// <para>The other arguments and the statuses are those of Lob.Engage.</para></summary>
    public static LobSolution TurretStep(ref LobWeapon weapon, LobProjectile[] target, int count, ref LobWorld world,
            float dt) =>
        UncheckedTurretStep(ref weapon, Checked(target, count, nameof(target)), count, ref world, dt);

    [DllImport(Library, EntryPoint = "lob_turret_step", CallingConvention = Cdecl)]
    static extern LobSolution UncheckedTurretStep(ref LobWeapon weapon, [In] LobProjectile[] target, int count,
            ref LobWorld world, float dt);

    /// <summary>Finds a grenade throw that ends at the target, after any bounces. The grenade is there when its
    /// lifetime runs out. Without a lifetime, it comes to rest there. Of the throws that end near enough, lob prefers
    /// one that a small error does not spoil.
    /// <para>This is a search that may take thousands of sweeps. To call it every frame, set lastThrow to the last
    /// shot's velocity.</para>
    /// <para>- <c>weapon</c>: the speed may be any from leastSpeed to launcher.speed. The arc is ignored, and no throw
    /// goes steeply down at the floor. A turret is aimed for the target as things stand now, without allowing for the
    /// time that it takes to turn.</para>
    /// <para>- <c>target</c>, <c>world</c>: as in Lob.Engage.</para>
    /// <para>The shot's <c>point</c> is where the throw ends, and <c>miss</c> is how far that is from
    /// targetShape.</para>
    /// <para>LobStatus.Ok: it ends within <c>arrival</c> of the target; or, if that is 0, within a twentieth of the
    /// distance.</para>
    /// <para>LobStatus.OutOfReach: no throw ends near enough. The shot is the nearest that was found.</para>
    /// <para>LobStatus.Blocked: every throw that was found harms an ally.</para>
    /// <para>LobStatus.PastLimits: the turret cannot point along any throw that was found.</para></summary>
    public static LobSolution Throw(ref LobWeapon weapon, LobProjectile[] target, int count, ref LobWorld world) =>
        UncheckedThrow(ref weapon, Checked(target, count, nameof(target)), count, ref world);

    [DllImport(Library, EntryPoint = "lob_throw", CallingConvention = Cdecl)]
    static extern LobSolution UncheckedThrow(ref LobWeapon weapon, [In] LobProjectile[] target, int count,
            ref LobWorld world);

    /// <summary>Finds a bank shot at full speed, which strikes the target after bouncing off walls. If the direct shot
    /// is clear, it returns that. Otherwise it searches, as Lob.Throw does, for the shot that arrives first. It avoids
    /// sharp corners, where a tiny error would spoil the shot.
    /// <para>- <c>weapon</c>: dynamics.bounce.limit is the most bounces, up to 8. Here 0 means 4.</para>
    /// <para>- <c>target</c>, <c>world</c>: as in Lob.Engage.</para>
    /// <para>LobStatus.Ok: the shot hits.</para>
    /// <para>If no shot is found, the result is that of Lob.Engage for the low arc, such as
    /// LobStatus.Blocked.</para></summary>
    public static LobSolution Ricochet(ref LobWeapon weapon, LobProjectile[] target, int count, ref LobWorld world) =>
        UncheckedRicochet(ref weapon, Checked(target, count, nameof(target)), count, ref world);

    [DllImport(Library, EntryPoint = "lob_ricochet", CallingConvention = Cdecl)]
    static extern LobSolution UncheckedRicochet(ref LobWeapon weapon, [In] LobProjectile[] target, int count,
            ref LobWorld world);

    /// <summary>Adds a marksman's random error to a shot from any call. It turns the shot by up to (1 - skill) x
    /// spread, and leaves the lead as it is. <c>miss</c> grows by how far that moves the shot, without allowing for
    /// air.
    /// <para>- <c>seed</c>: picks the random angle. The same seed gives the same shot.</para></summary>
    [DllImport(Library, EntryPoint = "lob_scatter", CallingConvention = Cdecl)]
    public static extern LobShot Scatter(ref LobLauncher launcher, ref LobShot shot, ref LobMarksman marksman,
            uint seed);

    /// <summary>Works out the hit chance, the expected damage and the risk of friendly fire for any shot. The same
    /// input always gives the same odds.
    /// <para>The shot does not bounce. It explodes on the first target, ally or surface that it strikes, or when its
    /// lifetime ends. A target that it strikes takes a full hit. Any other in the blast takes 1 - falloff x d / blast
    /// of one, where d is the distance from the explosion to that target's surface. With stopsBlasts, a wall that hides
    /// a target's centre shelters it.</para>
    /// <para>- <c>weapon</c>: the one that fires the shot. Its targetShape is not used.</para>
    /// <para>- <c>shot</c>: from any call that aims, or from Lob.Scatter or Lob.AimAlong.</para>
    /// <para>- <c>world</c>: may be zeroed.</para>
    /// <para>LobStatus.Ok: the odds were found, even if they are 0.</para>
    /// <para>LobStatus.CutShort: the call's budget, which is that of Lob.Engage, ran out. There are no
    /// odds.</para></summary>
    public static LobOdds ShotOdds(ref LobWeapon weapon, ref LobShot shot, LobTarget[] targets, int count,
            ref LobWorld world) =>
        UncheckedShotOdds(ref weapon, ref shot, Checked(targets, count, nameof(targets)), count, ref world);

    [DllImport(Library, EntryPoint = "lob_shot_odds", CallingConvention = Cdecl)]
    static extern LobOdds UncheckedShotOdds(ref LobWeapon weapon, ref LobShot shot, [In] LobTarget[] targets, int count,
            ref LobWorld world);

    /// <summary>Finds the shot with the most expected damage. It may aim at a body, at the feet of a player who may
    /// swerve, at the floor beside one who hides round a corner, or into the middle of a group.
    /// <para>If every target keeps to its path, the shot harms no ally. odds.risk tells what may happen
    /// otherwise.</para>
    /// <para>- <c>weapon</c>: its arc and its mount's limits are kept. Among shots that are about as good, lob takes
    /// the one that can be fired soonest, so a slow turret does not swing to and fro.</para>
    /// <para>- <c>targets</c>: to find their feet, lob takes "down" from their gravity; or else from the shot's; or
    /// else from the ground plane.</para>
    /// <para>- <c>world</c>: may be zeroed. The call makes at most Lob.EngageMaxSweeps sweeps.</para>
    /// <para>LobStatus.Ok: the result is the best shot that was found.</para>
    /// <para>LobStatus.None: there are no targets.</para>
    /// <para>If no shot can do damage, the solution is that of Lob.Engage for the target of most worth, such as
    /// LobStatus.Blocked.</para></summary>
    public static LobChoice BestShot(ref LobWeapon weapon, LobTarget[] targets, int count, ref LobWorld world) =>
        UncheckedBestShot(ref weapon, Checked(targets, count, nameof(targets)), count, ref world);

    [DllImport(Library, EntryPoint = "lob_best_shot", CallingConvention = Cdecl)]
    static extern LobChoice UncheckedBestShot(ref LobWeapon weapon, [In] LobTarget[] targets, int count,
            ref LobWorld world);

    /// <summary>The library's version: 10000 x major + 100 x minor + patch.</summary>
    [DllImport(Library, EntryPoint = "lob_version", CallingConvention = Cdecl)]
    public static extern int Version();

#if LOB_SPANS
    /// <summary>Estimates where a body is now and how it moves, from its past positions, by least squares.
    /// <para>- <c>snapshots</c>: oldest first, at any intervals. A velocity needs two different times, and an
    /// acceleration three. With fewer, each is left zero.</para>
    /// <para>LobStatus.Ok: the body was estimated.</para>
    /// <para>LobStatus.None: there are no snapshots.</para></summary>
    public static LobMotion Estimate(ReadOnlySpan<LobWaypoint> snapshots, LobFit fit) =>
        Estimate(ref MemoryMarshal.GetReference(snapshots), snapshots.Length, fit);

    [DllImport(Library, EntryPoint = "lob_estimate", CallingConvention = Cdecl)]
    static extern LobMotion Estimate(ref LobWaypoint snapshots, int count, LobFit fit);

    /// <summary>Lists points along a body's trajectory, to draw it. They are evenly spaced in time, from now to
    /// <c>duration</c>.
    /// <para>- <c>tolerance</c>: how far the lines between the points may be from the true curve.</para>
    /// <para>- <c>points</c>: gets the points. If it is too short, it still gets the whole curve, more coarsely. With
    /// no array, the call only counts.</para>
    /// <para>LobStatus.Ok: the points were written.</para></summary>
    public static LobList Trace(ref LobBody body, float duration, float tolerance, Span<LobWaypoint> points) =>
        Trace(ref body, duration, tolerance, ref MemoryMarshal.GetReference(points), points.Length);

    [DllImport(Library, EntryPoint = "lob_trace", CallingConvention = Cdecl)]
    static extern LobList Trace(ref LobBody body, float duration, float tolerance, ref LobWaypoint points,
            int capacity);

    /// <summary>Predicts a projectile's path: through air, bouncing off surfaces, and rolling to rest. The path ends at
    /// the horizon, at the end of the projectile's lifetime, or at a contact from which it does not bounce.
    /// <para>- <c>start</c>: the projectile. If it has a <c>blast</c>, the path's last leg is that explosion, unless
    /// the horizon comes first.</para>
    /// <para>- <c>dynamics</c>, <c>world</c>: may be zeroed.</para>
    /// <para>- <c>horizon</c>: how far ahead in time to predict. It may be Lob.Forever.</para>
    /// <para>- <c>legs</c>: gets the path. Each leg has the projectile's radius and layers. With no array, the call
    /// only counts.</para>
    /// <para>LobStatus.Ok: the whole path was written.</para>
    /// <para>LobStatus.None: the projectile does not exist before the horizon.</para>
    /// <para>LobStatus.CutShort: the array is too short, or the call's budget ran out. The legs that were written are
    /// right.</para></summary>
    public static LobPrediction Predict(ref LobProjectile start, ref LobDynamics dynamics, ref LobWorld world,
            float horizon, Span<LobProjectile> legs) =>
        Predict(ref start, ref dynamics, ref world, horizon, ref MemoryMarshal.GetReference(legs), legs.Length);

    [DllImport(Library, EntryPoint = "lob_predict", CallingConvention = Cdecl)]
    static extern LobPrediction Predict(ref LobProjectile start, ref LobDynamics dynamics, ref LobWorld world,
            float horizon, ref LobProjectile legs, int capacity);

    /// <summary>Makes a path from waypoints, such as a patrol or the steps of your own simulation. The path starts now,
    /// and stays at the last waypoint for ever.
    /// <para>- <c>waypoints</c>: in time order. Some may lie in the past.</para>
    /// <para>- <c>tolerance</c>: with 0, the path runs straight between the waypoints. Otherwise it is a few curved
    /// legs that pass within this distance of each.</para>
    /// <para>LobStatus.Ok: the path was written.</para>
    /// <para>LobStatus.None: there are no waypoints.</para>
    /// <para>LobStatus.CutShort: the array holds only the first legs.</para></summary>
    public static LobList PathThrough(ReadOnlySpan<LobWaypoint> waypoints, float tolerance, Span<LobProjectile> legs) =>
        PathThrough(ref MemoryMarshal.GetReference(waypoints), waypoints.Length, tolerance,
            ref MemoryMarshal.GetReference(legs), legs.Length);

    [DllImport(Library, EntryPoint = "lob_path_through", CallingConvention = Cdecl)]
    static extern LobList PathThrough(ref LobWaypoint waypoints, int count, float tolerance, ref LobProjectile legs,
            int capacity);

    /// <summary>Predicts a target's path from its past positions alone. It recognises steady motion, speeding up,
    /// braking, turning, strafing in a rhythm, and falling. Any other target, such as most players, is expected to keep
    /// its course for about as long as it has kept courses so far.
    /// <para>- <c>snapshots</c>: oldest first, at negative times. The best is about 3 s of them, at 10 to 60 a second.
    /// Only the newest 192 are used, and fewer than 8 give a straight line.</para>
    /// <para>- <c>gravity</c>: pass it for a walker or a ball, and zero for a flyer. A jump is expected to land at the
    /// height where it began. Calls that take a world then move the path onto the real floors, and out of walls.</para>
    /// <para>- <c>horizon</c>: how long the path lasts.</para>
    /// <para>LobStatus.Ok: the path was written.</para>
    /// <para>LobStatus.None: there are no snapshots.</para>
    /// <para>LobStatus.CutShort: the array holds only the first legs.</para></summary>
    public static LobList Forecast(ReadOnlySpan<LobWaypoint> snapshots, LobVec3 gravity, float horizon,
            Span<LobProjectile> legs) =>
        Forecast(ref MemoryMarshal.GetReference(snapshots), snapshots.Length, gravity, horizon,
            ref MemoryMarshal.GetReference(legs), legs.Length);

    [DllImport(Library, EntryPoint = "lob_forecast", CallingConvention = Cdecl)]
    static extern LobList Forecast(ref LobWaypoint snapshots, int count, LobVec3 gravity, float horizon,
            ref LobProjectile legs, int capacity);

    /// <summary>Estimates how wrong Lob.Forecast is likely to be, for the same snapshots and gravity. It returns the
    /// median distance between the target and the forecast after one second. Use it as a LobTarget's
    /// <c>uncertainty</c>.
    /// <para>It is near 0 for a target whose motion the forecast has recognised. A target that has only just been seen
    /// is assumed to be as erratic as a player who runs at its speed, so one that stands still gets 0. For bad input it
    /// is -1.</para></summary>
    public static float ForecastUncertainty(ReadOnlySpan<LobWaypoint> snapshots, LobVec3 gravity) =>
        ForecastUncertainty(ref MemoryMarshal.GetReference(snapshots), snapshots.Length, gravity);

    [DllImport(Library, EntryPoint = "lob_forecast_uncertainty", CallingConvention = Cdecl)]
    static extern float ForecastUncertainty(ref LobWaypoint snapshots, int count, LobVec3 gravity);

    /// <summary>Returns the body on a path at a time. Before the path starts or after it ends, it returns the body at
    /// that end.</summary>
    public static LobBody PathAt(ReadOnlySpan<LobProjectile> legs, float time) =>
        PathAt(ref MemoryMarshal.GetReference(legs), legs.Length, time);

    [DllImport(Library, EntryPoint = "lob_path_at", CallingConvention = Cdecl)]
    static extern LobBody PathAt(ref LobProjectile legs, int count, float time);

    /// <summary>Moves a stored path on by <c>dt</c>, so that its times count from the new frame. It changes the legs in
    /// place, and removes those that are over.
    /// <para>Each call rounds the legs a little. To avoid that, keep the path as it is, and add its age to the times
    /// that you ask about.</para>
    /// <para>LobStatus.Ok: some legs are left.</para>
    /// <para>LobStatus.None: the path is over.</para></summary>
    public static LobList PathAdvance(Span<LobProjectile> legs, float dt) =>
        PathAdvance(ref MemoryMarshal.GetReference(legs), legs.Length, dt);

    [DllImport(Library, EntryPoint = "lob_path_advance", CallingConvention = Cdecl)]
    static extern LobList PathAdvance(ref LobProjectile legs, int count, float dt);

    /// <summary>Finds when a shot on one path first touches a target on another. Each exists only while its path lasts.
    /// <para>- <c>shot</c>: the shot's path. To be sure of every hit that a predicted shot makes, add the prediction's
    /// tolerance to the radius of its legs.</para>
    /// <para>- <c>target</c>, <c>shape</c>: the target's path and shape. The radius of its legs is not used.</para>
    /// <para>The horizon and the statuses are those of Lob.Impact.</para></summary>
    public static LobHit PathImpact(ReadOnlySpan<LobProjectile> shot, ReadOnlySpan<LobProjectile> target,
            ref LobShape shape, float horizon) =>
        PathImpact(ref MemoryMarshal.GetReference(shot), shot.Length, ref MemoryMarshal.GetReference(target),
            target.Length, ref shape, horizon);

    [DllImport(Library, EntryPoint = "lob_path_impact", CallingConvention = Cdecl)]
    static extern LobHit PathImpact(ref LobProjectile shot, int shotCount, ref LobProjectile target, int targetCount,
            ref LobShape shape, float horizon);

    /// <summary>Predicts whether a missile will hit its target, by flying it ahead exactly as Lob.MissileStep would.
    /// <para>- <c>target</c>, <c>shape</c>: the target's path and shape. The path is kept on floors and out of walls,
    /// as in Lob.Engage.</para>
    /// <para>- <c>world</c>: may be zeroed.</para>
    /// <para>- <c>horizon</c>: how far ahead in time to look. It may be Lob.Forever.</para>
    /// <para>LobStatus.Ok: it hits.</para>
    /// <para>LobStatus.None: it has not hit when its lifetime, the target's path or the horizon ends.</para>
    /// <para>LobStatus.Blocked: it first strikes the world, or an ally other than its shooter. The result is that
    /// contact.</para>
    /// <para>LobStatus.CutShort: it is still flying after Lob.MissileMaxTicks.</para></summary>
    public static LobHit MissileImpact(ref LobMissile missile, ReadOnlySpan<LobProjectile> target, ref LobShape shape,
            ref LobWorld world, float horizon) =>
        MissileImpact(ref missile, ref MemoryMarshal.GetReference(target), target.Length, ref shape, ref world,
            horizon);

    [DllImport(Library, EntryPoint = "lob_missile_impact", CallingConvention = Cdecl)]
    static extern LobHit MissileImpact(ref LobMissile missile, ref LobProjectile target, int count, ref LobShape shape,
            ref LobWorld world, float horizon);

    /// <summary>Lists the projectiles that will hit a collider, exactly as Lob.Impact would judge each.
    /// <para>- <c>reach</c>: is added to the collider's radius, to find near misses too.</para>
    /// <para>- <c>ignoreLayers</c>: a projectile whose <c>layers</c> share a bit with this is skipped.</para>
    /// <para>- <c>hits</c>: gets the hits, the soonest first, and ties by index.</para>
    /// <para>LobStatus.Ok: there are hits, and a short array gets the soonest.</para>
    /// <para>LobStatus.None: there are none.</para></summary>
    public static LobList ScanQuery(ref LobScan scan, ref LobCollider collider, float reach, uint ignoreLayers,
            Span<LobScanHit> hits) =>
        ScanQuery(ref scan, ref collider, reach, ignoreLayers, ref MemoryMarshal.GetReference(hits), hits.Length);

    [DllImport(Library, EntryPoint = "lob_scan_query", CallingConvention = Cdecl)]
    static extern LobList ScanQuery(ref LobScan scan, ref LobCollider collider, float reach, uint ignoreLayers,
            ref LobScanHit hits, int capacity);

    /// <summary>Returns the path that the last call of Lob.Steer planned for the agent's centre, to draw it or to share
    /// it. The path assumes that the floor goes on at its present slope. If the agent knows of no threat, the path is
    /// its wish, and ignores walls.
    /// <para>LobStatus.Ok: the path was written.</para>
    /// <para>LobStatus.None: this mind has not been used in Lob.Steer yet.</para>
    /// <para>LobStatus.CutShort: the array holds only the first legs.</para></summary>
    public static LobList SteerPath(ref LobAgent agent, ref LobMind mind, Span<LobProjectile> legs) =>
        SteerPath(ref agent, ref mind, ref MemoryMarshal.GetReference(legs), legs.Length);

    [DllImport(Library, EntryPoint = "lob_steer_path", CallingConvention = Cdecl)]
    static extern LobList SteerPath(ref LobAgent agent, ref LobMind mind, ref LobProjectile legs, int capacity);

    /// <summary>Aims many shots at once, with SIMD. It is fast for the low arc with no thrust or delay, at targets with
    /// zeroed physics. Any other shot costs as much as Lob.Aim.
    /// <para>- <c>launchers</c>: one launcher for all the targets, or one for each.</para>
    /// <para>- <c>shots</c>: gets one result for each target. It is that of Lob.Aim, up to rounding, but one that is
    /// out of reach holds only its status.</para>
    /// <para>LobStatus.Ok: the shots were written, each with its own status.</para></summary>
    public static LobStatus AimBatch(ReadOnlySpan<LobLauncher> launchers, ReadOnlySpan<LobBody> targets,
            Span<LobShot> shots) =>
        AimBatch(ref MemoryMarshal.GetReference(launchers), launchers.Length, ref MemoryMarshal.GetReference(targets),
            CountWithRoom(targets.Length, shots.Length), ref MemoryMarshal.GetReference(shots));

    [DllImport(Library, EntryPoint = "lob_aim_batch", CallingConvention = Cdecl)]
    static extern LobStatus AimBatch(ref LobLauncher launchers, int launcherCount, ref LobBody targets, int count,
            ref LobShot shots);

    /// <summary>Steers an agent to touch a moving target as soon as it can. Call it once a frame. It does no
    /// pathfinding, and ignores walls in the agent's way.
    /// <para>- <c>agent</c>: one with <c>up</c> stays on its floor, so a fielder runs to where the ball will come
    /// down.</para>
    /// <para>- <c>target</c>: its path. The target is a sphere with the radius of its legs.</para>
    /// <para>- <c>world</c>: keeps the target on floors and out of walls, and gives a 2D game's plane. It may be
    /// zeroed; a target that walks then lands at the agent's own height.</para>
    /// <para>- <c>dt</c>: the controller's time step, or 0 in a paused game.</para>
    /// <para>LobStatus.Ok: the agent gets there.</para>
    /// <para>LobStatus.OutOfReach: it cannot. <c>velocity</c> takes it as near as it can get, and <c>time</c> is when
    /// it is nearest.</para>
    /// <para>LobStatus.TooLate: the target's path ends first. The result is as for
    /// LobStatus.OutOfReach.</para></summary>
    public static LobPursuit Chase(ref LobAgent agent, ReadOnlySpan<LobProjectile> target, ref LobWorld world, float dt)
            =>
        Chase(ref agent, ref MemoryMarshal.GetReference(target), target.Length, ref world, dt);

    [DllImport(Library, EntryPoint = "lob_chase", CallingConvention = Cdecl)]
    static extern LobPursuit Chase(ref LobAgent agent, ref LobProjectile target, int count, ref LobWorld world,
            float dt);

    /// <summary>Steers an agent to a target's centre, and then to move along with it. Use it to stop at a waypoint, to
    /// dock, or to keep formation. Once the agent is there, <c>time</c> is 0, and <c>velocity</c> keeps it there.
    /// <para>An agent with <c>up</c> ignores the target's height. A vehicle matches the target's speed but not its
    /// direction, and its <c>time</c> is an estimate. A vehicle has arrived within a quarter of its half-width.</para>
    /// <para>The arguments and statuses are those of Lob.Chase.</para></summary>
    public static LobPursuit Arrive(ref LobAgent agent, ReadOnlySpan<LobProjectile> target, ref LobWorld world,
            float dt) =>
        Arrive(ref agent, ref MemoryMarshal.GetReference(target), target.Length, ref world, dt);

    [DllImport(Library, EntryPoint = "lob_arrive", CallingConvention = Cdecl)]
    static extern LobPursuit Arrive(ref LobAgent agent, ref LobProjectile target, int count, ref LobWorld world,
            float dt);

    /// <summary>Aims a weapon at a target on any path: through air, past walls and allies, and with a turret that has
    /// to turn. To run a turret from frame to frame, call Lob.TurretStep instead.
    /// <para>- <c>weapon</c>: if its arc is blocked, only LobArc.Soonest, LobArc.Either and LobArc.High try other
    /// shots. If the target's centre is hidden, it aims at a part of targetShape that shows.</para>
    /// <para>- <c>target</c>: a path. A target that keeps its course is one leg. Give a walker or a vehicle its
    /// gravity, and it is expected to land on floors, take stairs and slide along walls. See "Targets in a level" in
    /// the guide.</para>
    /// <para>- <c>world</c>: may be zeroed. Neither the shot nor its blast will touch an ally.</para>
    /// <para>LobStatus.Ok: the shot hits, if it is fired after <c>wait</c>.</para>
    /// <para>LobStatus.OutOfReach: the target is out of range, or its path has not begun. The shot is the best
    /// miss.</para>
    /// <para>LobStatus.TooLate: the shot would hit, but its lifetime or the target's path ends first.</para>
    /// <para>LobStatus.Blocked: the world or an ally is in the way. The shot is the one that would hit without
    /// them.</para>
    /// <para>LobStatus.PastLimits: the turret cannot point there, or never catches up. The shot is the one that would
    /// hit without it.</para>
    /// <para>LobStatus.CutShort: the call's budget ran out, and there is no shot.</para></summary>
    public static LobSolution Engage(ref LobWeapon weapon, ReadOnlySpan<LobProjectile> target, ref LobWorld world) =>
        Engage(ref weapon, ref MemoryMarshal.GetReference(target), target.Length, ref world);

    [DllImport(Library, EntryPoint = "lob_engage", CallingConvention = Cdecl)]
    static extern LobSolution Engage(ref LobWeapon weapon, ref LobProjectile target, int count, ref LobWorld world);

    /// <summary>Runs a turret for one frame: aims as Lob.Engage does, turns weapon.mount as far as it can, and says
    /// when to fire. If <c>fire</c> is set, spawn the shot at shot.origin with shot.velocity, after launcher.delay if
    /// the gun has a wind-up.
    /// <para>It also fires a gun that cannot turn to the target's centre, if a shot along the barrel would strike
    /// targetShape.</para>
    /// <para>- <c>dt</c>: the time since the last call. It may vary from frame to frame.</para>
    /// <para>The other arguments and the statuses are those of Lob.Engage.</para></summary>
    public static LobSolution TurretStep(ref LobWeapon weapon, ReadOnlySpan<LobProjectile> target, ref LobWorld world,
            float dt) =>
        TurretStep(ref weapon, ref MemoryMarshal.GetReference(target), target.Length, ref world, dt);

    [DllImport(Library, EntryPoint = "lob_turret_step", CallingConvention = Cdecl)]
    static extern LobSolution TurretStep(ref LobWeapon weapon, ref LobProjectile target, int count, ref LobWorld world,
            float dt);

    /// <summary>Finds a grenade throw that ends at the target, after any bounces. The grenade is there when its
    /// lifetime runs out. Without a lifetime, it comes to rest there. Of the throws that end near enough, lob prefers
    /// one that a small error does not spoil.
    /// <para>This is a search that may take thousands of sweeps. To call it every frame, set lastThrow to the last
    /// shot's velocity.</para>
    /// <para>- <c>weapon</c>: the speed may be any from leastSpeed to launcher.speed. The arc is ignored, and no throw
    /// goes steeply down at the floor. A turret is aimed for the target as things stand now, without allowing for the
    /// time that it takes to turn.</para>
    /// <para>- <c>target</c>, <c>world</c>: as in Lob.Engage.</para>
    /// <para>The shot's <c>point</c> is where the throw ends, and <c>miss</c> is how far that is from
    /// targetShape.</para>
    /// <para>LobStatus.Ok: it ends within <c>arrival</c> of the target; or, if that is 0, within a twentieth of the
    /// distance.</para>
    /// <para>LobStatus.OutOfReach: no throw ends near enough. The shot is the nearest that was found.</para>
    /// <para>LobStatus.Blocked: every throw that was found harms an ally.</para>
    /// <para>LobStatus.PastLimits: the turret cannot point along any throw that was found.</para></summary>
    public static LobSolution Throw(ref LobWeapon weapon, ReadOnlySpan<LobProjectile> target, ref LobWorld world) =>
        Throw(ref weapon, ref MemoryMarshal.GetReference(target), target.Length, ref world);

    [DllImport(Library, EntryPoint = "lob_throw", CallingConvention = Cdecl)]
    static extern LobSolution Throw(ref LobWeapon weapon, ref LobProjectile target, int count, ref LobWorld world);

    /// <summary>Finds a bank shot at full speed, which strikes the target after bouncing off walls. If the direct shot
    /// is clear, it returns that. Otherwise it searches, as Lob.Throw does, for the shot that arrives first. It avoids
    /// sharp corners, where a tiny error would spoil the shot.
    /// <para>- <c>weapon</c>: dynamics.bounce.limit is the most bounces, up to 8. Here 0 means 4.</para>
    /// <para>- <c>target</c>, <c>world</c>: as in Lob.Engage.</para>
    /// <para>LobStatus.Ok: the shot hits.</para>
    /// <para>If no shot is found, the result is that of Lob.Engage for the low arc, such as
    /// LobStatus.Blocked.</para></summary>
    public static LobSolution Ricochet(ref LobWeapon weapon, ReadOnlySpan<LobProjectile> target, ref LobWorld world) =>
        Ricochet(ref weapon, ref MemoryMarshal.GetReference(target), target.Length, ref world);

    [DllImport(Library, EntryPoint = "lob_ricochet", CallingConvention = Cdecl)]
    static extern LobSolution Ricochet(ref LobWeapon weapon, ref LobProjectile target, int count, ref LobWorld world);

    /// <summary>Works out the hit chance, the expected damage and the risk of friendly fire for any shot. The same
    /// input always gives the same odds.
    /// <para>The shot does not bounce. It explodes on the first target, ally or surface that it strikes, or when its
    /// lifetime ends. A target that it strikes takes a full hit. Any other in the blast takes 1 - falloff x d / blast
    /// of one, where d is the distance from the explosion to that target's surface. With stopsBlasts, a wall that hides
    /// a target's centre shelters it.</para>
    /// <para>- <c>weapon</c>: the one that fires the shot. Its targetShape is not used.</para>
    /// <para>- <c>shot</c>: from any call that aims, or from Lob.Scatter or Lob.AimAlong.</para>
    /// <para>- <c>world</c>: may be zeroed.</para>
    /// <para>LobStatus.Ok: the odds were found, even if they are 0.</para>
    /// <para>LobStatus.CutShort: the call's budget, which is that of Lob.Engage, ran out. There are no
    /// odds.</para></summary>
    public static LobOdds ShotOdds(ref LobWeapon weapon, ref LobShot shot, ReadOnlySpan<LobTarget> targets,
            ref LobWorld world) =>
        ShotOdds(ref weapon, ref shot, ref MemoryMarshal.GetReference(targets), targets.Length, ref world);

    [DllImport(Library, EntryPoint = "lob_shot_odds", CallingConvention = Cdecl)]
    static extern LobOdds ShotOdds(ref LobWeapon weapon, ref LobShot shot, ref LobTarget targets, int count,
            ref LobWorld world);

    /// <summary>Finds the shot with the most expected damage. It may aim at a body, at the feet of a player who may
    /// swerve, at the floor beside one who hides round a corner, or into the middle of a group.
    /// <para>If every target keeps to its path, the shot harms no ally. odds.risk tells what may happen
    /// otherwise.</para>
    /// <para>- <c>weapon</c>: its arc and its mount's limits are kept. Among shots that are about as good, lob takes
    /// the one that can be fired soonest, so a slow turret does not swing to and fro.</para>
    /// <para>- <c>targets</c>: to find their feet, lob takes "down" from their gravity; or else from the shot's; or
    /// else from the ground plane.</para>
    /// <para>- <c>world</c>: may be zeroed. The call makes at most Lob.EngageMaxSweeps sweeps.</para>
    /// <para>LobStatus.Ok: the result is the best shot that was found.</para>
    /// <para>LobStatus.None: there are no targets.</para>
    /// <para>If no shot can do damage, the solution is that of Lob.Engage for the target of most worth, such as
    /// LobStatus.Blocked.</para></summary>
    public static LobChoice BestShot(ref LobWeapon weapon, ReadOnlySpan<LobTarget> targets, ref LobWorld world) =>
        BestShot(ref weapon, ref MemoryMarshal.GetReference(targets), targets.Length, ref world);

    [DllImport(Library, EntryPoint = "lob_best_shot", CallingConvention = Cdecl)]
    static extern LobChoice BestShot(ref LobWeapon weapon, ref LobTarget targets, int count, ref LobWorld world);
#endif
}
