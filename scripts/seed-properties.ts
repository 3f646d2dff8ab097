import fc from 'fast-check'

// A fixed seed makes every failure repeatable. Set PROPERTY_SEED to explore other cases.
fc.configureGlobal({ seed: Number(process.env.PROPERTY_SEED ?? 1) })
