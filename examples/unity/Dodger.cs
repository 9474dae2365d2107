// A character that runs and jumps out of the way of the shells of every Cannon.
using System;
using UnityEngine;

[RequireComponent(typeof(CharacterController))]
public class Dodger : MonoBehaviour
{
    public LayerMask level = 1;         // the Default layer. Put characters and shells on other layers
    public Vector3 wish = Vector3.zero; // the velocity that your own AI wants
    public float speed = 5, acceleration = 20, jumpSpeed = 5, reaction = 0.2f, margin = 0.1f, shellRadius = 0.1f;

    const int MostShells = 64;
    const float Horizon = 2;

    readonly LobProjectile[] shells = new LobProjectile[MostShells];
    readonly uint[] ids = new uint[MostShells];
    readonly LobMemory memory = new LobMemory();
    CharacterController controller;
    LobMind mind;
    Vector3 velocity;

    void OnEnable() => controller = GetComponent<CharacterController>();

    void OnDisable() => memory.Dispose();

    // With many dodgers, build one scan a tick and share it.
    LobScan ScanShells()
    {
        int count = 0;
        for (int i = Cannon.Shells.Count - 1; i >= 0 && count < MostShells; --i)
        {
            Cannon.Shell shell = Cannon.Shells[i];
            if (shell.body == null)
                continue;
            shells[count] = new LobProjectile { body = Cannon.StateOf(shell.body), radius = shellRadius };
            ids[count++] = shell.id;
        }
        LobScan scan;
        Lob.ScanBuild(out scan, memory, shells.AsSpan(0, count), Horizon);
        return scan;
    }

    float Height => controller.height * Mathf.Abs(transform.lossyScale.y);

    float Radius => controller.radius * Mathf.Max(Mathf.Abs(transform.lossyScale.x), Mathf.Abs(transform.lossyScale.z));

    float Altitude(Vector3 centre)
    {
        RaycastHit floor;
        if (controller.isGrounded)
            return 0;
        bool found = Physics.Raycast(centre, Vector3.down, out floor, 1000, level, QueryTriggerInteraction.Ignore);
        return found ? Mathf.Max(floor.distance - Height / 2, 0.001f) : 1000;
    }

    LobAgent Describe()
    {
        Vector3 centre = transform.TransformPoint(controller.center);
        var halfAxis = new LobVec3(0, Mathf.Max(Height / 2 - Radius, 0), 0);
        return new LobAgent {
            self = new LobCollider { body = new LobBody { position = centre, velocity = velocity,
                                                          acceleration = Physics.gravity },
                                     shape = Lob.Capsule(halfAxis, Radius) },
            wish = wish,
            up = Vector3.up,
            speed = speed,
            acceleration = acceleration,
            altitude = Altitude(centre),
            jumpSpeed = jumpSpeed,
            margin = margin,
            reaction = reaction,
            step = controller.stepOffset,
            slope = controller.slopeLimit* Mathf.Deg2Rad,
        };
    }

    void FixedUpdate()
    {
        float dt = Time.fixedDeltaTime;
        LobAgent agent = Describe();
        LobScan scan = ScanShells();
        LobWorld world = PhysicsSweep.World(level);
        LobSteering steering = Lob.Steer(ref agent, ref mind, ref scan, ids, ref world, dt);

        // The controller that lob expects: accelerate, jump, add gravity, move.
        Vector3 asked = steering.status >= LobStatus.None ? (Vector3)steering.velocity : wish;
        Vector3 run = Vector3.MoveTowards(new Vector3(velocity.x, 0, velocity.z), new Vector3(asked.x, 0, asked.z),
                                          agent.altitude == 0 ? acceleration * dt : 0);
        velocity = new Vector3(run.x, steering.jump != 0 ? jumpSpeed : velocity.y, run.z) + Physics.gravity* dt;
        controller.Move(velocity * dt);
        velocity = AfterMove(velocity, controller.velocity, controller.isGrounded);
    }

    // controller.velocity is only the last move's displacement, so a step up would come back as a leap. A wall or a
    // ceiling may slow the character, but nothing may speed it up.
    public static Vector3 AfterMove(Vector3 own, Vector3 moved, bool isGrounded)
    {
        float rise = isGrounded ? 0 : own.y > 0 ? Mathf.Min(own.y, Mathf.Max(moved.y, 0)) : own.y;
        Vector3 run = Vector3.ClampMagnitude(new Vector3(moved.x, 0, moved.z), new Vector3(own.x, 0, own.z).magnitude);
        return new Vector3(run.x, rise, run.z);
    }
}
