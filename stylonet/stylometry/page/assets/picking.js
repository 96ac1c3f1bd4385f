// What lies at a point of a scene: { text }, { link } or null.

function nearestText(scene, [x, y], reach) {
  let [found, least] = [null, reach];
  for (const text of scene.texts) {
    const gap = Math.hypot(scene.x[text] - x, scene.y[text] - y) - radiusOf(scene, text);
    if (gap < least) [found, least] = [{ text }, gap];
  }
  return found;
}

function nearestLink(scene, links, [x, y], reach) {
  let [found, least] = [null, reach];
  for (const link of links) {
    const [a, b] = endsOf(link);
    const [dx, dy] = [scene.x[b] - scene.x[a], scene.y[b] - scene.y[a]];
    const [fromX, fromY] = [x - scene.x[a], y - scene.y[a]];
    const along = Math.max(0, Math.min(1, (fromX * dx + fromY * dy) / (dx * dx + dy * dy)));
    // A heavy link is drawn wider, so it is hit from further off.
    const gap = Math.hypot(fromX - along * dx, fromY - along * dy) - 2 * strengthOf(link);
    if (gap < least) [found, least] = [{ link }, gap];
  }
  return found;
}

function labelAt(scene, [x, y]) {
  const box = scene.labels.find(
    ({ left, right, top, bottom }) => left < x && x < right && top < y && y < bottom,
  );
  return box ? { text: box.text } : null;
}

// A tree's names stand outside its rim, so a point there belongs to the text at its angle.
function leafAt(scene, [x, y]) {
  const { scale, left, top } = scene.transform;
  const radius = Math.hypot(x - left, y - top);
  if (radius < scale || radius > scale + 110) return null;
  return nearestText(
    scene,
    [left + ((x - left) * scale) / radius, top + ((y - top) * scale) / radius],
    8,
  );
}

function targetAt(scene, point, byFinger) {
  const reach = byFinger ? 12 : 3;
  if (scene.layout.tree) return nearestText(scene, point, reach) ?? leafAt(scene, point);
  return (
    nearestText(scene, point, reach) ??
    nearestLink(scene, shown.ownLinks, point, reach) ??
    labelAt(scene, point) ??
    nearestLink(scene, scene.links, point, byFinger ? 5 : 2)
  );
}
