package interstitial

import "tabwire/internal/phrase"

//nolint:misspell // not all English
const (
	loginWords phrase.List = "log in|login|log on|logon|sign in|signin|sign on|authenticat*|two factor|2 step verification|" +
		"anmelden|anmeldung|einloggen|connexion|se connecter|connectez vous|identifiez vous|iniciar sesión|inicia sesión|" +
		"accedi|entrar|iniciar sessão|inloggen|aanmelden|logga in|log ind|logg inn|kirjaudu*|zaloguj*|logowanie|přihlášení|вход|войти"
	loginPaths   phrase.List = "login|log in|logon|signin|sign in|sso|auth|authenticate|authorize|session new|sessions new"
	loginDemands phrase.List = "log in to continue|login to continue|sign in to continue|log in to view this|sign in to view this|" +
		"log in to see this|sign in to see this|log in to access|sign in to access|log in to read|sign in to read|" +
		"must be logged in to view|must be logged in to access|must be signed in to view|must be signed in to access|" +
		"need to sign in|need to log in|login required|authentication required|session has expired|session expired|" +
		"bitte melden sie sich an|veuillez vous connecter|inicia sesión para continuar|accedi per continuare"
	singleSignOn phrase.List = "continue with|sign in with|log in with|login with|sso|single sign on|passkey|choose an account"
	logoutWords  phrase.List = "log out|logout|sign out|signed in as|logged in as|abmelden|déconnexion|cerrar sesión|uitloggen"
	signUpWords  phrase.List = "sign up|signup|register|registration|create account|create an account|create your account|registrieren|inscription"

	challengeTitles phrase.List = "just a moment|one moment please|attention required|attention required cloudflare|security check|" +
		"robot check|bot check|captcha|human verification|ddos guard|nur einen moment|un instant|un momento"
	challengeWords phrase.List = "you are human|you are a human|youre human|youre a human|are you a robot|are you human|are you a human|" +
		"not a robot|not a bot|robot or human|checking your browser|verifying your browser|checking if the site connection is secure|" +
		"unusual traffic|complete the security check|complete the captcha|solve the captcha|press hold|press and hold to confirm|" +
		"characters you see|pardon our interruption|enable javascript and cookies to continue|" +
		"kein roboter|ein mensch sind|pas un robot|êtes humain|êtes un humain|no soy un robot|eres humano|non sono un robot|geen robot"

	refusalTitles phrase.List = "forbidden|blocked|403|403 forbidden|error 403|429 too many requests|too many requests|rate limited|rate limit exceeded"
	refusals      phrase.List = "access denied|access blocked|access to this page has been denied|request blocked|request rejected|" +
		"the requested url was rejected|zugriff verweigert|accès refusé|acceso denegado|accesso negato|toegang geweigerd"
	bans phrase.List = "you have been blocked|youve been blocked|you are blocked|ip has been blocked|ip address has been blocked|ip address is blocked|" +
		"request has been blocked|request was blocked|not available in your country|not available in your region|unavailable in your country"
)
