// A cannon that leads a Rigidbody. Put it, Lob.cs and lob's shared library in a Unity project.
using UnityEngine;

public class Cannon : MonoBehaviour
{
    public Rigidbody shellPrefab = null;
    public Rigidbody target = null;
    public float speed = 30;
    public float barrel = 1.5f;
    public float reloadTime = 1;

    float reload;

    // Aiming in FixedUpdate reads and spawns bodies on the physics tick, which is where lob's prediction starts.
    void FixedUpdate()
    {
        reload -= Time.fixedDeltaTime;
        var launcher = new LobLauncher
        {
            position = transform.position,
            speed = speed,
            barrel = barrel,
            acceleration = shellPrefab.useGravity ? Physics.gravity : Vector3.zero,
            physics = Lob.PhysicsPhysx(Time.fixedDeltaTime, shellPrefab.drag), // linearDamping in Unity 6
        };
        // The target is taken to hold its velocity. For one that is in the air, see Lob.AimLanding.
        var runner = new LobBody { position = target.position, velocity = target.velocity };

        LobShot shot = Lob.Aim(ref launcher, ref runner);
        if (shot.status != LobStatus.Ok)
            return;
        transform.rotation = Quaternion.LookRotation(shot.direction);
        if (reload <= 0)
        {
            Instantiate(shellPrefab, shot.origin, transform.rotation).velocity = shot.velocity;
            reload = reloadTime;
        }
    }
}
