// The built playground, the bare package and Phaser, in Chromium.
// Screenshots go to the folder in SCREENSHOTS, if that is set.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { after, test } from "node:test";
import { chromium, type Page } from "playwright-core";
import sirv from "sirv";

const server = createServer(sirv("..", { dev: true }));
await new Promise<void>((done) => server.listen(0, "127.0.0.1", done));
const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
const browser = await chromium.launch({
    executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    args: ["--enable-unsafe-swiftshader"],
});
after(async () => {
    await browser.close();
    server.close();
});

const DESKTOP = { viewport: { width: 1280, height: 760 } };
const PHONE = { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true };

/** Fails if the page reports an error, or asks for anything from elsewhere. */
async function visit(path: string, device: object, use: (page: Page) => Promise<void>): Promise<void> {
    const page = await browser.newPage(device);
    const faults: string[] = [];
    page.setDefaultTimeout(120000); // without a graphics card, frames are slow
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => request.url().startsWith(origin) || faults.push(request.url()));
    try {
        await page.goto(origin + path);
        await use(page);
    } finally {
        await page.close();
        assert.deepEqual(faults, []);
    }
}

const frame = (page: Page): Promise<unknown> => page.evaluate(() => new Promise(requestAnimationFrame));

async function press(page: Page, name: string): Promise<void> {
    await page.getByRole("button", { name }).dispatchEvent("click");
    await frame(page);
}

/** The scene at its start, and paused. */
async function start(page: Page): Promise<void> {
    await page.waitForSelector("#sliders label");
    await press(page, "Pause");
    await press(page, "Reset");
}

async function scores(page: Page): Promise<number[][]> {
    const texts = await page.locator("#sides small").allTextContents();
    return texts.map((text) => text.match(/\d+/g)?.map(Number) ?? []);
}

async function picture(page: Page, name: string): Promise<Buffer> {
    await frame(page);
    return page.screenshot({ path: process.env.SCREENSHOTS && `${process.env.SCREENSHOTS}/${name}.png` });
}

/** In fractions of the canvas. */
async function placeOn(page: Page, across: number, down: number): Promise<[number, number]> {
    const { x, y, width, height } = (await page.locator("canvas").boundingBox()) ?? assert.fail("no canvas");
    return [x + across * width, y + down * height];
}

async function playUntil(page: Page, note: RegExp): Promise<void> {
    await press(page, "Play");
    await page.locator("#note").filter({ hasText: note }).waitFor();
}

const click = async (page: Page): Promise<void> => page.mouse.click(...(await placeOn(page, 0.5, 0.72)));

/** Each with what a visitor does, and what the scene then says. */
const SCENES: [string, (page: Page) => Promise<void>, RegExp][] = [
    ["turret", (page) => page.keyboard.down("ArrowDown"), /Speed: -2 m.s. Odds of a hit: \d+%/],
    ["grenade", async (page) => page.mouse.click(...(await placeOn(page, 0.42, 0.42))), /out of reach/],
    ["squad", click, /Falls: 0/],
    ["plane", click, /Missiles: 1|no escape/],
    ["car", click, /7 s left/],
    ["bullets", click, /Bullets: [1-9]\d/],
];

for (const [name, act, answer] of SCENES) {
    test(`${name}: it plays by itself, and then answers the visitor with a fresh score`, () =>
        visit(`/web/dist/#${name}`, DESKTOP, async (page) => {
            await start(page);
            assert.equal(await page.textContent("#source"), readFileSync(`../web/src/scenes/${name}.ai.ts`, "utf8"));
            await press(page, "Skip");
            const before = await scores(page);
            assert.ok(before.every(([, played]) => played >= 3));
            await picture(page, name);
            await act(page);
            await playUntil(page, answer);
            await page.getByText("your own game").waitFor();
            assert.ok((await scores(page)).every(([, played], side) => played < before[side][1]));
        }));
}

test("it says what lob is, previews a throw under the pointer, and leaves the browser its keys", () =>
    visit("/web/dist/#grenade", DESKTOP, async (page) => {
        await start(page);
        assert.match((await page.textContent("#pitch")) ?? "", /A C library/);
        const readme = await page.request.get(await page.$eval("#readme", (a) => (a as HTMLAnchorElement).href));
        assert.ok((await readme.text()).endsWith(readFileSync("README.md", "utf8")));
        const before = await picture(page, "before-preview");
        await page.mouse.move(...(await placeOn(page, 0.68, 0.55)));
        assert.ok(!before.equals(await picture(page, "preview")));
        const isTaken = async (selector: string, key: { code: string; ctrlKey?: boolean }): Promise<boolean> => {
            const event = `new KeyboardEvent("keydown", ${JSON.stringify({ ...key, bubbles: true, cancelable: true })})`;
            return !(await page.evaluate(`document.querySelector("${selector}").dispatchEvent(${event})`));
        };
        assert.ok(!(await isTaken("body", { code: "KeyA", ctrlKey: true })));
        assert.ok(!(await isTaken("pre", { code: "ArrowDown" })));
        assert.ok(await isTaken("body", { code: "KeyA" }));
    }));

async function swipeUp(page: Page): Promise<void> {
    const [x, y] = await placeOn(page, 0.5, 0.7);
    const touch = await page.context().newCDPSession(page);
    await touch.send("Input.synthesizeScrollGesture", { x, y, yDistance: -150, gestureSourceType: "touch" });
}

test("on a phone: it fits, a swipe only scrolls, and the switch, a slider, the tabs and a tap all work", () =>
    visit("/web/dist/#bullets", PHONE, async (page) => {
        await start(page);
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
        for (const selector of ["#pitch", "#story", "#caption"]) {
            const { y, height } = (await page.locator(selector).boundingBox()) ?? assert.fail(selector);
            assert.ok(y + height <= PHONE.viewport.height, `${selector} is below the fold`);
        }
        await press(page, "Skip");
        const middle = (): Promise<Buffer> => page.screenshot({ clip: { x: 20, y: 400, width: 350, height: 200 } });
        const paused = await middle();
        await picture(page, "phone");
        assert.ok(paused.equals(await middle()));
        await page.getByText("By hand").tap();
        await frame(page);
        assert.ok(!paused.equals(await middle()));
        await swipeUp(page);
        await press(page, "Skip");
        assert.match((await page.textContent("#player")) ?? "", /by itself/);
        await page.getByRole("slider", { name: "Rate of fire" }).fill("4");
        await frame(page);
        assert.deepEqual((await scores(page))[0], [0, 0]);
        await page.getByRole("link", { name: "Plane" }).tap();
        await page.getByText("launch a missile").first().waitFor();
        await page.locator("canvas").tap();
        await playUntil(page, /Missiles: 1|no escape/);
        await page.getByText("your own game").waitFor();
    }));

test("the package runs in a browser as it is, with no bundler", () =>
    visit("/js/bare.html", DESKTOP, async (page) => {
        assert.equal(await page.locator("output:not(:empty)").textContent(), "3.660");
    }));

test("under a Content-Security-Policy, the error says what to allow", async () => {
    const page = await browser.newPage();
    await page.goto(`${origin}/js/strict.html`);
    assert.match((await page.locator("output:not(:empty)").textContent()) ?? "", /add 'wasm-unsafe-eval'/);
    await page.close();
});

test("in Phaser, the manual's turret hits a bot that does not dodge, and the bot that does is safe", (t) => {
    writeFileSync("arena.js", readFileSync("javascript.md", "utf8").match(/^```javascript\n(.*?)^```$/ms)?.[1] ?? "");
    writeFileSync("phaser.js", "export default Phaser;");
    return visit("/js/phaser.html", DESKTOP, async (page) => {
        const play = (isBlind: boolean): Promise<{ fired: number; hits: number }> => page.evaluate(`play(${isBlind})`);
        const [blind, seeing] = [await play(true), await play(false)];
        t.diagnostic(
            `${blind.hits} of ${blind.fired} hit a blind bot, and ${seeing.hits} of ${seeing.fired} one that sees`,
        );
        assert.ok(blind.fired >= 30 && blind.hits >= 0.7 * blind.fired);
        assert.ok(seeing.fired >= 30 && seeing.hits === 0);
    });
});
