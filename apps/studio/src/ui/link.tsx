import { Anchor, type AnchorProps, Button, type ButtonProps } from '@mantine/core'
import { createLink } from '@tanstack/react-router'
import type { ComponentProps } from 'react'

type Native<Props> = Props & Omit<ComponentProps<'a'>, keyof Props>

/** Mantine's components as typed links within the studio. */
export const ButtonLink = createLink((props: Native<ButtonProps>) => <Button component="a" {...props} />)
export const TextLink = createLink((props: Native<AnchorProps>) => <Anchor inherit {...props} />)
