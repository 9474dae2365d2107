// Draws a stage and its plans, and finds what the pointer is on.
import { pathAt } from "lob-ballistics";
import * as THREE from "three";
import type { Demo, Plan, Spot } from "./demo";
import { COLOURS } from "./models";
import type { Stage } from "./stage";

const SKY = 0xbfe0f2;
const FIELD_OF_VIEW = 32;
const DOTS_A_PLAN = 36;
const MOST_DOTS = 1024;

export class View {
    private readonly renderer: THREE.WebGLRenderer;
    private readonly scene = new THREE.Scene();
    private readonly camera = new THREE.PerspectiveCamera(FIELD_OF_VIEW);
    private readonly sun = new THREE.DirectionalLight(0xfff2dc, 2.1);
    private readonly fog = new THREE.Fog(SKY);
    private readonly dots = new THREE.InstancedMesh(
        new THREE.SphereGeometry(1, 8, 6),
        new THREE.MeshBasicMaterial(),
        MOST_DOTS,
    );

    constructor(private readonly canvas: HTMLCanvasElement) {
        this.renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
        this.renderer.shadowMap.enabled = true;
        this.sun.castShadow = true;
        this.sun.shadow.mapSize.setScalar(2048);
        this.sun.shadow.radius = 3;
        this.dots.frustumCulled = false;
        this.dots.setColorAt(0, new THREE.Color());
        this.scene.background = this.fog.color;
        this.scene.fog = this.fog;
        this.scene.add(new THREE.HemisphereLight(0xe6f2ff, 0x8a8f9c, 1.7), this.sun, this.sun.target, this.dots);
        new ResizeObserver(() => {
            this.renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
            this.renderer.setSize(canvas.clientWidth, canvas.clientHeight, false);
        }).observe(canvas);
    }

    draw(stage: Stage, plans: Plan[], lens: Demo["camera"]): void {
        this.aimCamera(stage.focus, lens);
        this.aimSun(stage.focus, lens.radius);
        this.placeDots(plans, lens.radius / 190, COLOURS[stage.side]);
        this.scene.add(stage.scenery);
        this.renderer.render(this.scene, this.camera);
        this.scene.remove(stage.scenery);
    }

    /** The place under the pointer. */
    pick(stage: Stage, pointer: MouseEvent): Spot | undefined {
        const { left, top, width, height } = this.canvas.getBoundingClientRect();
        const caster = new THREE.Raycaster();
        const onScreen = new THREE.Vector2(
            (2 * (pointer.clientX - left)) / width - 1,
            1 - (2 * (pointer.clientY - top)) / height,
        );
        caster.setFromCamera(onScreen, this.camera);
        const plane = new THREE.Plane(new THREE.Vector3(0, 1, 0), -stage.focus.y);
        const place =
            caster.intersectObjects(stage.floors)[0]?.point ?? caster.ray.intersectPlane(plane, new THREE.Vector3());
        if (place === null) {
            return undefined;
        }
        const distances = stage.anchors.map((anchor, i) => (i > 0 ? anchor.distanceTo(place) : stage.anchorReach));
        const anchor = distances.indexOf(Math.min(...distances));
        return { anchor, offset: place.sub(stage.anchors[anchor]) };
    }

    /** A narrow screen stands further back. */
    private aimCamera(focus: THREE.Vector3, { radius, bearing, tilt }: Demo["camera"]): void {
        const aspect = this.canvas.clientWidth / this.canvas.clientHeight;
        const distance = radius / Math.tan(THREE.MathUtils.degToRad(FIELD_OF_VIEW / 2)) / Math.min(1.15 * aspect, 1.3);
        this.camera.position.setFromSphericalCoords(distance, Math.PI / 2 - tilt, bearing).add(focus);
        this.camera.lookAt(focus);
        Object.assign(this.camera, { aspect, near: distance / 10, far: 5 * distance }).updateProjectionMatrix();
        Object.assign(this.fog, { near: 1.05 * distance, far: 2.2 * distance });
    }

    private aimSun(focus: THREE.Vector3, radius: number): void {
        const reach = 1.8 * radius;
        this.sun.target.position.copy(focus);
        this.sun.position.set(-1.5, 3, 1.2).multiplyScalar(radius).add(focus);
        const box = { left: -reach, right: reach, top: reach, bottom: -reach, far: 7 * radius };
        Object.assign(this.sun.shadow.camera, box).updateProjectionMatrix();
        this.sun.shadow.normalBias = radius / 150;
    }

    private placeDots(plans: Plan[], size: number, own: number): void {
        const matrix = new THREE.Matrix4().makeScale(size, size, size);
        const colour = new THREE.Color();
        this.dots.count = 0;
        for (const { legs, until, isThreat } of plans) {
            const hasLegs = !Array.isArray(legs) || legs.length > 0;
            for (let i = 1; hasLegs && i <= DOTS_A_PLAN && this.dots.count < MOST_DOTS; ++i) {
                const { x, y, z } = pathAt(legs, (until * i) / DOTS_A_PLAN).position;
                this.dots.setMatrixAt(this.dots.count, matrix.setPosition(x, y, z));
                this.dots.setColorAt(this.dots.count++, colour.set(isThreat ? COLOURS.foe : own).multiplyScalar(0.75));
            }
        }
        for (const changed of [this.dots.instanceMatrix, this.dots.instanceColor]) {
            Object.assign(changed ?? {}, { needsUpdate: true });
        }
    }
}
