/**
 * Makes an encoder that draws pictures above a caption, and gives back encoded frames.
 * @param {number} width @param {number} height @param {number} captionHeight
 */
(width, height, captionHeight) => {
  const canvas = new OffscreenCanvas(width, height);
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
  /** @type {{data: string, key: boolean}[]} */
  const encoded = [];
  let description = "";
  let count = 0;
  /** @param {Uint8Array} bytes */
  const base64 = (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));

  const encoder = new VideoEncoder({
    output(chunk, metadata) {
      const bytes = new Uint8Array(chunk.byteLength);
      chunk.copyTo(bytes);
      encoded.push({ data: base64(bytes), key: chunk.type === "key" });
      const given = metadata?.decoderConfig?.description;
      if (given) description = base64(new Uint8Array(/** @type {ArrayBuffer} */ (given)));
    },
    error() {}, // flush rejects with it.
  });

  /** @param {{jpeg: string | null, caption: string, failed: boolean}} frame */
  async function draw({ jpeg, caption, failed }) {
    const room = height - captionHeight;
    pen.fillStyle = "#2b2f36";
    pen.fillRect(0, 0, width, room);
    if (jpeg) {
      const picture = await createImageBitmap(new Blob([Uint8Array.from(atob(jpeg), (letter) => letter.charCodeAt(0))]));
      const scale = Math.min(1, width / picture.width, room / picture.height);
      pen.drawImage(picture, Math.floor((width - picture.width * scale) / 2), 0, picture.width * scale, picture.height * scale);
      picture.close();
    }
    pen.fillStyle = failed ? "#b42318" : "#16191d";
    pen.fillRect(0, room, width, captionHeight);
    pen.fillStyle = "#fff";
    pen.font = `${captionHeight / 2}px sans-serif`;
    pen.textBaseline = "middle";
    pen.fillText(caption, captionHeight / 3, room + captionHeight / 2);
  }

  return {
    /** H.264 plays everywhere, but not every build may encode it. */
    async start() {
      for (const codec of ["avc1.420028", "vp09.00.40.08"]) {
        /** @type {VideoEncoderConfig} */
        const config = { codec, width, height, bitrate: 3e6, framerate: 10, hardwareAcceleration: "prefer-software" };
        if ((await VideoEncoder.isConfigSupported(config)).supported) return encoder.configure(config);
      }
      throw new Error("it has no video encoder");
    },

    /** @param {Parameters<typeof draw>[0][]} frames */
    async encode(frames) {
      const keyEvery = 30;
      for (const each of frames) {
        await draw(each);
        // The file has the true times. Even ones give each frame the same share of the bit rate.
        const frame = new VideoFrame(canvas, { timestamp: count * 1e5, duration: 1e5 });
        encoder.encode(frame, { keyFrame: count++ % keyEvery === 0 });
        frame.close();
      }
      await encoder.flush();
      return { description, frames: encoded.splice(0) };
    },
  };
}
