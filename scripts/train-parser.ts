// Trains a shipped tagger and parser, and prints its scores on the development sentences.
import { readFile, writeFile } from 'node:fs/promises'
import { Argument, program } from 'commander'
import { Converter } from 'opencc-js/t2cn'
import { defaultEncoder, loadEncoder } from '#encoders'
import { openParser } from '#suggest'
import {
  openDevice,
  type ParserRecipe,
  parserFile,
  pieceVectors,
  type SyntaxLanguage,
  scoreParser,
  syntaxLanguages,
  trainParser,
} from '#trainer'
import { readTreebanks } from '../bench/syntax/treebanks.ts'

const RECIPES: Record<SyntaxLanguage, ParserRecipe & { vectorWidth: number }> = {
  zh: { vectorWidth: 128, width: 80, features: 1200, epochs: 26, rate: 6e-3, dropout: 0.25, batchUnits: 400 },
  en: { vectorWidth: 64, width: 80, features: 1200, epochs: 26, rate: 6e-3, dropout: 0.25, batchUnits: 300 },
}

const REPORT_STEPS = 200

async function train(language: SyntaxLanguage, { treebanks: folder }: { treebanks: string }) {
  const recipe = RECIPES[language]
  const { train: treebanks, dev } = await readTreebanks(folder, language)
  const vectors = await pieceVectors(await loadEncoder(defaultEncoder(language)), {
    width: recipe.vectorWidth,
    texts: treebanks.flat().map(({ text }) => text),
    fold: Converter({ from: 't', to: 'cn' }),
  })
  const device = await openDevice('cpu', 1)
  const bytes = await trainParser(device, {
    ...vectors,
    treebanks,
    recipe,
    credit: await readFile(new URL('NOTICE.txt', parserFile(language)), 'utf8'),
    report(step, steps, loss) {
      if (step % REPORT_STEPS === 0) console.error(`Step ${step} of ${steps}: loss ${loss.toFixed(3)}`)
    },
  })
  await writeFile(parserFile(language), bytes)
  console.log(await scoreParser(await openParser(device, bytes), dev))
}

await program
  .name('npx tsx scripts/train-parser.ts')
  .addArgument(new Argument('<language>').choices(syntaxLanguages))
  .requiredOption('--treebanks <dir>', 'the folder of .conllu files')
  .action(train)
  .parseAsync()
