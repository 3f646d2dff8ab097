import { expect, test } from 'vitest'
import { modelSetup } from '#api'
import { models } from '#suggest'
import { type Grid, setupsOf } from '../src/training/grid.ts'

const encoders = [{ name: 'small' }, { name: 'large' }]
const grid: Grid = {
  models: ['joint'],
  encoders,
  mode: 'full',
  preset: false,
  ablations: false,
  without: [],
  values: {},
}

test('a grid has every combination of values, however they are typed, and none while one is wrong', () => {
  const setups = setupsOf({ ...grid, values: { epochs: '２，4、 4', rate: '1e-3, 0.002', width: '64 128' } })
  expect(setups.map(setup => modelSetup.parse(setup))).toHaveLength(2 * 2 * 2)
  expect(setups[0]!.model.settings).toEqual({ epochs: 2, rate: 0.001 })
  for (const epochs of ['2, many', '0', '1.5']) expect(setupsOf({ ...grid, values: { epochs } })).toEqual([])
})

test("a paper's preset and ablations apply to its own model only, and no setup comes twice", () => {
  const { preset, ablations } = models['cwef-gcn']
  const setups = setupsOf({
    ...grid,
    models: ['joint', 'cwef-gcn'],
    preset: true,
    ablations: true,
    without: ['fusion'],
  })
  expect(setups.slice(0, 2)).toEqual(setupsOf(grid))
  expect(setups.slice(2)).toHaveLength(ablations.length)
  for (const { encoder, model } of setups.slice(2)) {
    expect(encoder).toEqual(preset!.encoder)
    expect(model.settings).toMatchObject({ ...preset!.settings, without: expect.arrayContaining(['fusion']) })
  }
})
