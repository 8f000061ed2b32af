(...t)=>{const l=globalThis[Symbol.for("tabwire")];return l?l(...t):null}
